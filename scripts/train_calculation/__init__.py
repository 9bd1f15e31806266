"""Learns the weights of Calculation's Tip: `python -m scripts.train_calculation`."""
