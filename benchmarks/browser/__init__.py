"""What the play page costs a browser."""
