"""Solving, Tip and review for The Fan, Trefoil and La Belle Lucie."""
