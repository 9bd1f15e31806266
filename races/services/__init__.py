"""Every write to a race, each in one transaction. No process keeps anything of a race between requests."""
