"""The judge of every move: pure functions over immutable values, with no Django, clock or global randomness."""
