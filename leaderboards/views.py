"""The pages of the competition: days, boards, seasons and replays."""

from calendar import Calendar
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import ceil, inf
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
from games.engine.moves import Move
from games.engine.playthrough import replay as play_through
from games.engine.score import Score
from games.models import Daily
from games.replies import show_daily
from games.review.views import Track
from games.secrecy import reveal
from games.services.dailies import ONE_DAY, day_in_play, offered_games, opened_daily
from games.services.starting import closing_notice
from games.solvers.week import number_of
from kabale.refusals import not_found
from kabale.throttle import throttle
from leaderboards.charts import draw_histogram
from leaderboards.leagues.models import League
from leaderboards.models import Result
from leaderboards.replies import MAX_OFFSET, PAGE, in_order, key_of_row, show_board, show_season
from leaderboards.scoring import ALL_CARDS, ALL_TIME, EVERY_GAME, Period, month_of, neighbours_of, read_period, week_of
from leaderboards.services.boards import BOTS, Audience, Leaderboard, audience_asked, home_audience, query_of
from leaderboards.services.days import (
    dailies_of,
    days_around,
    days_dealt,
    deals_won,
    first_day,
    late_attempts,
    states_of,
    streak_of,
    yesterday_of,
)
from leaderboards.services.replays import as_file, best_known, house_game, replayable, solution_file
from leaderboards.services.seasons import Season, begun_season
from leaderboards.templatetags.board_parts import house_name


@require_safe
@never_cache
def day(request: HttpRequest, day: date | None = None) -> HttpResponse:
    player, current_day = current_player(request), day_in_play()
    day = day or current_day
    dailies = dailies_of(day)
    deals = states_of(sorted(dailies, key=lambda daily: not daily.featured), player)
    context = {
        "day": day,
        "is_today": day == current_day,
        "ends_at": dailies[0].ends_at,
        "closing": closing_notice(dailies[0]),
        "deals": deals,
        "done": sum(bool(deal.result) for deal in deals),
        "next_deal": min((deal for deal in deals if not deal.result), key=lambda deal: not deal.in_play, default=None),
        "number": number_of(day),
        "offered": offered_games(),
    }
    if day == current_day:
        context |= {
            "streak": streak_of(player),
            "late": late_attempts(player),
            "yesterday": yesterday_of(player, day),
            "left_ms": (dailies[0].ends_at - timezone.now()) // timedelta(milliseconds=1),
        }
    return render(request, "leaderboards/day.html", context | audience_context(home_audience(player)))


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    month = month_asked(request)
    dealt, won = days_dealt(month), deals_won(current_player(request), month)
    sheet = month_sheet(month, first_day(), lambda day: {"dealt": day in dealt, "won": won.get(day)})
    return render(request, "leaderboards/archive.html", {"sheet": sheet})


TOP = 10
PODIUM = 3


@require_safe
@never_cache
def board(request: HttpRequest, game: str, day: date) -> HttpResponse:
    player, page, whole = current_player(request), page_asked(request), "page" in request.GET
    audience, daily = audience_asked(player, request.GET), opened_daily(game, day)
    shown = show_board(Leaderboard(daily, audience), player, offset_of(page), PAGE if whole else TOP)
    me, bars = shown["me"], shown["histogram"]
    if audience == BOTS and me and not me["listed"]:
        me = None  # a person has no place to take here
    sections = {"rows": in_order(shown["entries"] + shown["house"])} if whole else _sections(shown, me)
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
        "me": me,
        "own_attempt": me and player and player.results.filter(day=day, daily=daily).values_list("pk", flat=True)[0],
        "closing": closing_notice(daily),
        **days_around(day, game=game),
        "number": number_of(day) if daily.featured else None,
        **sections,
        "chart": bars and draw_histogram(bars, daily.par, own_win),
    }
    return render(request, "leaderboards/board.html", context | audience_context(audience))


def _sections(board: dict[str, Any], me: dict[str, Any] | None) -> dict[str, list[dict[str, Any]]]:
    """The top, and below it my row with its neighbours. A row that takes no rank stands where its score puts it."""
    top, own, near = board["entries"], [], []
    if me:
        above, below = ([row for row in me[side] if row not in top] for side in ("above", "below"))
        in_top = any(row["player"] == me["player"] for row in top)
        own = [] if me["listed"] else [me | {"player": me["player"] or _("You"), "private": True}]
        near = [*above, *([me] if me["listed"] and not in_top else []), *below]
    last = key_of_row(top[-1]) if board["total"] > len(top) > 0 else inf
    unranked = [row for row in (*own, *board["house"]) if key_of_row(row) <= last]
    further = [row for row in (*own, *board["house"]) if key_of_row(row) > last]
    return {"rows": in_order(top + unranked), "unranked": unranked, "around": in_order(near + further)}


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
        "podium": _podium(shown["entries"]) if page == 1 else [],
        "champions": _last_weeks_champions(table),
        "period": table.period,
        "kinds": {"week": week_of(latest_day), "month": month_of(latest_day), "all": ALL_TIME},
        "before": before,
        "after": after,
        "games": offered_games(),
        "pager": Pager(page, shown["total"]),
        "own_page": shown["me"] and page_of(shown["me"]["rank"]),
    }
    return render(request, "leaderboards/season.html", context | audience_context(audience))


def _podium(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Those who tie stand on it together, or not at all."""
    first_left_off = rows[PODIUM]["rank"] if len(rows) > PODIUM else inf
    return [row for row in rows if row["rank"] < first_left_off]


def _last_weeks_champions(table: Season) -> list[dict[str, Any]]:
    if table.period.kind != "week":
        return []
    before = Season(table.game, week_of(table.period.first - ONE_DAY), table.audience)
    rows = show_season(before)["entries"] if before.closed else []
    return [row for row in rows if row["rank"] == 1]


@require_safe
@never_cache
def replay(request: HttpRequest, replay_id: UUID) -> HttpResponse:
    viewer = current_player(request)
    result = replayable(viewer, replay_id)
    throttle(request, "review", viewer.pk if viewer else None)
    name = result.player.username or (_("You") if result.player == viewer else _("Deleted player"))
    return _replay_page(request, result.daily, name, result.attempt.legal_entries, result.score, result=result)


@require_safe
@never_cache
def house_replay(request: HttpRequest, game: str, day: date, role: str) -> HttpResponse:
    viewer, daily = current_player(request), opened_daily(game, day)
    played = house_game(daily, role)
    throttle(request, "review", viewer.pk if viewer else None)
    return _replay_page(request, daily, _("%(name)s (computer)") % {"name": house_name(role)}, played.log, played.score)


def _replay_page(
    request: HttpRequest, daily: Daily, name: str, log: Sequence[Move], score: Score, result: Result | None = None
) -> HttpResponse:
    deal, best = reveal(daily), best_known(daily)
    context = {
        "daily": daily,
        "result": result,
        "is_own": result and result.player == current_player(request),
        "score": score,
        "name": name,
        "tracks": [Track(name, deal, log), Track(_("Best known"), deal, best)],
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
