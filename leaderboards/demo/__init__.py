"""Made-up players and their games, for a development site and the tests."""
