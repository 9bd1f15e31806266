"""Filters for the pages of races, leagues and profiles."""

from django import template

from games.engine.catalog import GAMES
from games.wording import say

register = template.Library()


@register.filter
def game_name(game: str) -> str:
    return say(GAMES[game].name)


@register.filter
def minutes_and_seconds(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"
