"""Which moves in a position are right, and why the others are not. It asks the solvers, and uses no Django."""
