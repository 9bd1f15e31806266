"""Keeping a stock of puzzles, handing them out, and rating the answers."""
