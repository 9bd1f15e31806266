"""Every write to an account, each in one transaction."""
