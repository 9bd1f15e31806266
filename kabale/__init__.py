"""What every app stands on: the site's day, refusals, rate limits, background work and live updates."""

PACKAGES = (
    "accounts",
    "bulletins",
    "config",
    "games",
    "hosting",
    "kabale",
    "leaderboards",
    "learning",
    "pages",
    "races",
)
