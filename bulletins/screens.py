"""What a wall screen shows: names, scores and how many cards are up, never a card or a move."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from bulletins.models import Wall
from games.services.dailies import todays_dailies
from kabale.refusals import not_found
from leaderboards.leagues.models import League
from leaderboards.leagues.services import member_ids, played_by
from leaderboards.replies import in_order, show_board
from leaderboards.scoring import EVERY_GAME, week_of
from leaderboards.services.boards import Leaderboard, league_audience
from leaderboards.services.league_results import last_title
from leaderboards.services.seasons import Season
from leaderboards.topics import SEASONS, daily_topic, league_topic, player_topic
from races import replies as race_replies
from races.models import Phase, Tournament
from races.services import attempt_topic, race_topic
from races.tournaments.replies import view_of
from races.tournaments.services import coming

ROWS = 8
SHOWN_BEFORE, SHOWN_AFTER = timedelta(minutes=10), timedelta(minutes=15)  # a tournament has the screen to itself
PARTS = ("day", "season")


@dataclass(frozen=True, slots=True)
class Screen:
    html: SafeString
    topics: set[str]  # whose announcement makes it out of date
    changes_at: datetime | None  # by the clock alone


def parts_asked(query: QueryDict) -> tuple[str, ...]:
    if "show" in query and query["show"] not in PARTS:
        raise not_found()
    return (str(query["show"]),) if "show" in query else PARTS


def screen_of(wall: Wall, parts: tuple[str, ...]) -> Screen:
    league, now = wall.league, timezone.now()
    near = league.tournaments.filter(
        Q(ended_at=None, starts_at__lte=now + SHOWN_BEFORE) | Q(ended_at__gt=now - SHOWN_AFTER, rounds_dealt__gt=0)
    )
    tournament = coming(near).first() or near.order_by("ended_at").last()
    context, topics = _tournament(tournament) if tournament else _day_and_season(league, parts)
    html = render_to_string("bulletins/screen.html", context | {"wall": wall, "league": league})
    return Screen(html, topics | {league_topic(league.pk)}, context.get("changes_at"))


def _tournament(tournament: Tournament) -> tuple[dict[str, Any], set[str]]:
    view = view_of(tournament)
    context: dict[str, Any] = {"tournament": tournament, "view": view, "lines": view.lines[:ROWS]}
    if view.race is None:
        return context, set()
    round_view = race_replies.view_of(view.race.pk)
    context["lanes"] = round_view.narrowed()[None]
    context["changes_at"] = view.race.starts_at if round_view.phase == Phase.COUNTDOWN else None
    attempts = [seat.attempt_id for seat in round_view.seats if seat.attempt_id]
    return context, {race_topic(view.race.pk), *map(attempt_topic, attempts)}


def _day_and_season(league: League, parts: tuple[str, ...]) -> tuple[dict[str, Any], set[str]]:
    audience, dailies = league_audience(league.pk), played_by(league, todays_dailies())
    day = dailies[0].day
    context: dict[str, Any] = {"parts": parts, "next": coming(league.tournaments.all()).first()}
    if "day" in parts:
        boards = [show_board(Leaderboard(daily, audience), limit=ROWS) for daily in dailies]
        played = [board for board in boards if board["total"] or board["playing"]] or boards[:1]
        rows = {1: ROWS, 2: 3}.get(len(played), 1)
        # House players fill the rows that the members leave.
        context["boards"] = [
            board | {"rows": in_order([*board["entries"], *board["house"]][:rows])} for board in played
        ]
    if "season" in parts:
        context |= {
            "season": Season(EVERY_GAME, week_of(day), audience).page(0, ROWS),
            "title": last_title(league, day),
        }
    return context, {SEASONS, *map(player_topic, member_ids(league.pk)), *(daily_topic(daily.pk) for daily in dailies)}
