"""What a player shows of themselves: a profile, and results to share. It stores nothing."""
