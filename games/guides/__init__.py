"""How each game is played, in words and pictures, and the list of games."""
