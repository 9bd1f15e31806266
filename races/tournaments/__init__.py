"""Tournaments: races in a row that start by the clock, and a table of points. The rows are in `races.models`."""
