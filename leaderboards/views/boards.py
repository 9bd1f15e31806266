"""A day's board: its top with the lines around mine, or all of it a page at a time."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.replies import show_daily
from games.services.dailies import offered_games, opened_daily
from leaderboards.replies import PAGE, show_board
from leaderboards.scoring.order import ALL_CARDS
from leaderboards.services.audience import field_asked
from leaderboards.services.boards import Board
from leaderboards.services.days import dailies_of
from leaderboards.views.chart import draw_histogram
from leaderboards.views.listing import Pager, field_context, offset_of, page_asked

TOP = 10


@require_safe
@never_cache
def board(request: HttpRequest, game: str, day: date) -> HttpResponse:
    player, page, whole = current_player(request), page_asked(request), "page" in request.GET
    field, daily = field_asked(player, request.GET), opened_daily(game, day)
    shown = show_board(Board(daily, field), player, offset_of(page), PAGE if whole else TOP)
    me, bars = shown["me"], shown["histogram"]
    own_win = me["moves"] if me and me["cards_up"] == ALL_CARDS else None
    context = {
        "board": shown,
        "daily": show_daily(daily),
        "closes_at": daily.closes_at,
        "is_today": timezone.now() < daily.ends_at,
        "playable": game in offered_games(),
        "games": [other.game for other in dailies_of(day)],
        "pager": Pager(page, shown["total"]) if whole else None,
        "top": TOP,
        "around": [] if whole else _around(me, shown["entries"]),
        "chart": bars and draw_histogram(bars, daily.par, own_win),
    }
    return render(request, "leaderboards/board.html", context | field_context(field))


def _around(me: dict[str, Any] | None, top: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """My line and its neighbours, but for those that the top shows."""
    if me is None:
        return []
    in_top = me["listed"] and any(line["player"] == me["player"] for line in top)
    above, below = ([line for line in me[side] if line not in top] for side in ("above", "below"))
    return [*above, *([] if in_top else [me]), *below]
