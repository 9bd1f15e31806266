"""Grandfather's Clock and Flower Garden, where all cards show and a move can often be taken back by another."""
