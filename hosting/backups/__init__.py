"""A whole site in one file that fits either database."""
