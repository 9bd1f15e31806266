"""How long a board takes to read, as the number of results on the day grows."""
