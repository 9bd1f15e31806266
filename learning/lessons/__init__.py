"""Lessons are data. Their test has the engine and the solver confirm each one."""
