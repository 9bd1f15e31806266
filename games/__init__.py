"""The games: their rules, their solvers, and the dailies and attempts that are stored."""
