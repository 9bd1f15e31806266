"""Every write to a league, each in one transaction."""
