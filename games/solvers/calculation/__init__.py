"""Calculation's solvers. docs/developing.md explains the method and its words: slot, plan, label and value."""
