"""Filters for the competition's pages."""

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import pgettext

from games.engine.catalog import GAMES
from games.engine.score import HELP_COST
from games.solvers.answers import Level
from games.solvers.house import Role
from games.wording import say

register = template.Library()


@register.filter
def game_name(game: str) -> str:
    return say(GAMES[game].name)


@register.filter
def level_name(level: str) -> str:
    names = {
        Level.EASY: pgettext("difficulty", "Easy"),
        Level.MEDIUM: pgettext("difficulty", "Medium"),
        Level.HARD: pgettext("difficulty", "Hard"),
    }
    return names[Level(level)]


@register.filter
def house_name(role: str) -> str:
    names = {
        Role.TIP: pgettext("house player", "Tip"),
        Role.STEADY: pgettext("house player", "Steady"),
        Role.BEGINNER: pgettext("house player", "Beginner"),
    }
    return names[Role(role)]


@register.filter
def deduction(helps: int) -> int:
    return HELP_COST * helps


@register.filter
def clock_time(milliseconds: int) -> str:
    """As 4:07, or 1:04:07 from an hour on."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


@register.filter
def signed(number: float) -> str:
    """As golfers write it: +3, 0 or −1.5."""
    rounded = round(number, 1)
    return ("+" if rounded > 0 else "−" if rounded < 0 else "") + floatformat(abs(rounded), -1)
