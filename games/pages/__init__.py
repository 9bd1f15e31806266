"""The pages around the table: guides, the list of games, a deal of one's own, reviews and the replay viewer."""
