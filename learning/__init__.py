"""Getting better: a guided first game, one-move lessons, and rated puzzles."""
