"""Calculation's solvers. docs/calculation-tip.md explains the method and its words: slot, plan, label and value."""
