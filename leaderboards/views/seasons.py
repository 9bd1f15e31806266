"""A season's table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.services.calendar import day_in_play
from games.services.dailies import offered_games
from leaderboards.replies import show_season
from leaderboards.scoring.periods import ALL_TIME, EVERY_GAME, month_of, neighbours_of, week_of
from leaderboards.services.audience import field_asked
from leaderboards.services.days import first_day
from leaderboards.services.seasons import begun_season
from leaderboards.views.listing import Pager, field_context, offset_of, page_asked, page_of


@require_safe
@never_cache
def season(request: HttpRequest, game: str = EVERY_GAME, period: str | None = None) -> HttpResponse:
    """Without a period it is this week."""
    player, page, current_day = current_player(request), page_asked(request), day_in_play()
    field = field_asked(player, request.GET)
    table = begun_season(game, period or week_of(current_day).name, field)
    shown, latest_day = show_season(table, player, offset_of(page)), min(table.period.last, current_day)
    before, after = neighbours_of(table.period, first_day(), current_day)
    context = {
        "season": shown,
        "period": table.period,
        "kinds": {"week": week_of(latest_day), "month": month_of(latest_day), "all": ALL_TIME},
        "before": before,
        "after": after,
        "games": offered_games(),
        "pager": Pager(page, shown["total"]),
        "own_page": shown["me"] and page_of(shown["me"]["rank"]),
    }
    return render(request, "leaderboards/season.html", context | field_context(field))
