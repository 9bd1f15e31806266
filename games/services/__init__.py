"""Every write to dailies and attempts, each in one statement or one transaction."""
