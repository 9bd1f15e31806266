"""What every app stands on: the site's day, refusals, rate limits, background work and live updates."""
