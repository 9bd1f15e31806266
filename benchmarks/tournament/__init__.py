"""How soon progress reaches the others in a full tournament."""
