"""Moderation, in Django's admin. Importing a list registers it."""

from leaderboards.admin import days, decisions, players, results

__all__ = ["days", "decisions", "players", "results"]
