"""The pages of races, and their forms."""
