"""The review of a finished game, and the viewer that steps through a log."""
