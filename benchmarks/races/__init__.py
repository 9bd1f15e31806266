"""How soon a racer's move reaches the rivals, with many races at once."""
