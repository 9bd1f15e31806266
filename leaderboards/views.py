"""The pages of the competition: days, boards, seasons and replays."""

from calendar import Calendar
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.engine.playthrough import replay as play_through
from games.replies import show_daily
from games.review.views import Track
from games.secrecy import reveal
from games.services.dailies import day_in_play, offered_games, opened_daily
from kabale.refusals import not_found
from kabale.throttle import throttle
from leaderboards.charts import draw_histogram
from leaderboards.leagues.models import League
from leaderboards.replies import MAX_OFFSET, PAGE, show_board, show_season
from leaderboards.scoring import ALL_CARDS, ALL_TIME, EVERY_GAME, Period, month_of, neighbours_of, read_period, week_of
from leaderboards.services.boards import BOTS, Audience, Leaderboard, audience_asked, home_audience, query_of
from leaderboards.services.days import dailies_of, days_dealt, deals_won, first_day, late_attempts, states_of, streak_of
from leaderboards.services.replays import as_file, best_known, replayable, solution_file
from leaderboards.services.seasons import begun_season


@require_safe
@never_cache
def day(request: HttpRequest, day: date | None = None) -> HttpResponse:
    player, current_day = current_player(request), day_in_play()
    day = day or current_day
    dailies = dailies_of(day)
    context = {
        "day": day,
        "is_today": day == current_day,
        "ends_at": dailies[0].ends_at,
        "deals": states_of(dailies, player),
        "offered": offered_games(),
    }
    if day == current_day:
        context |= {"streak": streak_of(player), "late": late_attempts(player)}
    return render(request, "leaderboards/day.html", context | audience_context(home_audience(player)))


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    month = month_asked(request)
    dealt, won = days_dealt(month), deals_won(current_player(request), month)
    sheet = month_sheet(month, first_day(), lambda day: {"dealt": day in dealt, "won": won.get(day)})
    return render(request, "leaderboards/archive.html", {"sheet": sheet})


TOP = 10


@require_safe
@never_cache
def board(request: HttpRequest, game: str, day: date) -> HttpResponse:
    player, page, whole = current_player(request), page_asked(request), "page" in request.GET
    audience, daily = audience_asked(player, request.GET), opened_daily(game, day)
    shown = show_board(Leaderboard(daily, audience), player, offset_of(page), PAGE if whole else TOP)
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
    return render(request, "leaderboards/board.html", context | audience_context(audience))


def _around(me: dict[str, Any] | None, top: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """My row and its neighbours, but for those that the top shows."""
    if me is None:
        return []
    in_top = me["listed"] and any(row["player"] == me["player"] for row in top)
    above, below = ([row for row in me[side] if row not in top] for side in ("above", "below"))
    return [*above, *([] if in_top else [me]), *below]


@require_safe
@never_cache
def season(request: HttpRequest, game: str = EVERY_GAME, period: str | None = None) -> HttpResponse:
    """Without a period it is this week."""
    player, page, current_day = current_player(request), page_asked(request), day_in_play()
    audience = audience_asked(player, request.GET)
    table = begun_season(game, period or week_of(current_day).name, audience)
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
    return render(request, "leaderboards/season.html", context | audience_context(audience))


@require_safe
@never_cache
def replay(request: HttpRequest, replay_id: UUID) -> HttpResponse:
    viewer = current_player(request)
    result = replayable(viewer, replay_id)
    throttle(request, "review", viewer.pk if viewer else None)
    daily, deal, best = result.daily, reveal(result.daily), best_known(result.daily)
    name = result.player.username or (_("You") if result.player == viewer else _("Deleted player"))
    context = {
        "result": result,
        "name": name,
        "tracks": [Track(name, deal, result.attempt.legal_entries), Track(_("Best known solution"), deal, best)],
        "best_moves": play_through(deal, best).score().moves,
        "playable": daily.game in offered_games(),
    }
    return render(request, "leaderboards/replay.html", context)


@require_safe
@never_cache
def replay_file(request: HttpRequest, replay_id: UUID) -> HttpResponse:
    result = replayable(current_player(request), replay_id)
    return _download(as_file(result), f"{result.daily.game}-{result.day}-{result.pk.hex[:8]}.json")


@require_safe
@never_cache
def deal_file(request: HttpRequest, game: str, day: date) -> HttpResponse:
    return _download(solution_file(opened_daily(game, day)), f"{game}-{day}.json")


def _download(content: dict[str, Any], name: str) -> HttpResponse:
    return JsonResponse(content, headers={"Content-Disposition": content_disposition_header(True, name)})


@dataclass(frozen=True, slots=True)
class Pager:
    number: int
    total: int  # rows

    @property
    def last(self) -> int:
        return max(1, ceil(self.total / PAGE))


def page_asked(request: HttpRequest) -> int:
    text = request.GET.get("page", "1")
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and 1 <= int(text) <= page_of(MAX_OFFSET)):
        raise not_found()
    return int(text)


def offset_of(page: int) -> int:
    return (page - 1) * PAGE


def page_of(place: int) -> int:
    return ceil(place / PAGE)


def audience_context(audience: Audience) -> dict[str, Any]:
    """`among` is the query that keeps a link, or a socket, in the same audience."""
    query = query_of(audience)
    return {
        "league": audience.league_id and League.objects.filter(pk=audience.league_id).first(),
        "bots": audience == BOTS,
        "among": f"?{urlencode(query)}" if query else "",
    }


def month_asked(request: HttpRequest) -> Period:
    """This month, or the one that the query names if it has begun."""
    name = request.GET.get("month")
    today = day_in_play()
    month = read_period(name) if name else month_of(today)
    if month is None or month.kind != "month" or month.first > today:
        raise not_found()
    return month


def month_sheet(month: Period, began: date, about: Callable[[date], object]) -> dict[str, Any]:
    """`about` gives what a day's cell is drawn from. No link leads to before `began`."""
    weeks = Calendar().monthdatescalendar(month.first.year, month.first.month)
    today = day_in_play()
    before, after = neighbours_of(month, began, today)
    return {
        "first": month.first,
        "today": today,
        "weekdays": weeks[0],
        "weeks": [[(day, about(day)) if month.holds(day) else (None, None) for day in week] for week in weeks],
        "before": before,
        "after": after,
    }
