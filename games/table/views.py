"""The table, with its game's board and guide around it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.visitors import current_player, introduce
from games.engine.catalog import GAMES
from games.replies import show_today
from games.services.dailies import offered_games
from games.wording import say


def play(request: HttpRequest, game: str | None = None) -> HttpResponse:
    """Without a game it is the front page, which opens on today's easiest deal."""
    if game is not None and game not in offered_games():
        raise Http404
    introduce(request)
    today = show_today(current_player(request))
    game = game or today["easiest"]
    return render(request, "games/play.html", {"game": game, "name": say(GAMES[game].name), "today": today})
