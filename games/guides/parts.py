"""Each game has one guide, `games/guides/<slug>.html`. Its blocks are shown through one of the frames in `parts/`."""

from functools import cache

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import apnumber
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from games.engine.catalog import GAMES
from games.engine.score import HELP_COST
from games.services.dailies import offered_games
from games.wording import say


def guide(game: str, part: str) -> SafeString:
    """`part` is "whole", "picture", "move" (a figure), or the plain text of "title", "summary" or "traits"."""
    rendered = _rendered.__wrapped__ if settings.DEBUG else _rendered
    return rendered(game, part, get_language(), tuple(offered_games()))


@cache
def _rendered(game: str, part: str, _language: str, _offered: tuple[str, ...]) -> SafeString:
    """A guide is the same for every visitor, and most of the work of the play page. The last two only key the cache."""
    frame = f"games/guides/parts/{part}.html"
    context = {"game": game, "name": say(GAMES[game].name), "part": frame, "cost": apnumber(HELP_COST)}
    return mark_safe(" ".join(render_to_string(f"games/guides/{game}.html", context).split()))
