"""Live races: a few friends, one fresh deal, and the first to get it out wins."""
