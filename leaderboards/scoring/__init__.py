"""The arithmetic of the competition. It needs no database."""
