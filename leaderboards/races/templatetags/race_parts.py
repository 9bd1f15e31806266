"""Parts of races for templates, a league's page among them."""

from typing import Any

from django import template

from games.engine.catalog import GAMES
from games.services.dailies import offered_games
from games.wording import say
from leaderboards.leagues.models import League
from leaderboards.races.services.finding import open_races

register = template.Library()

LISTED_RACES = 5


@register.filter
def game_name(game: str) -> str:
    return say(GAMES[game].name)


@register.filter
def minutes_and_seconds(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


@register.inclusion_tag("races/of_league.html")
def league_races(league: League) -> dict[str, Any]:
    races = open_races(league.pk)[:LISTED_RACES]
    return {"league": league, "races": races, "games": offered_games()}
