"""Attempts and dailies as the API and the pages give them."""

import random
from datetime import datetime
from typing import Any

from django.utils import timezone

from accounts.models import Player
from games.engine.catalog import GAMES, practice_deal
from games.engine.moves import read_log
from games.engine.score import Score
from games.models import Attempt, Daily, Mode, Status
from games.secrecy import may_show, reveal
from games.services.dailies import featured_among, offered_games, todays_dailies
from games.solvers.answers import Level
from games.solvers.practice import practice_numbers
from games.solvers.week import number_of
from games.wording import say
from kabale.prepared import Prepared

HELD_DEALS = 3

_OPEN_DAYS = Prepared(
    lambda player_id, now: (
        Attempt.objects.filter(player=player_id, ranked=True, closes_at__gt=now)
        .order_by("started_at")
        .values_list("id", "game", "daily__day", "status")
    ),
    int,
    datetime,
)


def show_attempt(attempt: Attempt) -> dict[str, Any]:
    game, daily = attempt.playthrough, attempt.daily
    return {
        "id": attempt.pk,
        "game": attempt.game,
        "mode": attempt.mode,
        "day": daily.day if daily else None,
        "number": attempt.number,
        "ranked": attempt.ranked,
        "level": daily.level if daily else _practice_level(attempt),
        "par": daily.par if daily else None,
        "par_is_fewest": daily.par_is_fewest if daily else None,
        "status": attempt.status,
        "log": attempt.entries,
        "position": game.position.to_json(),
        "legal": [] if attempt.over else game.legal_moves(),
        "score": show_score(attempt.score, attempt.time_ms),
        "tips": len(attempt.tips),
        "helps_allowed": attempt.helps_allowed,
        "elapsed_ms": attempt.time_ms if attempt.over else attempt.ms_since_start(timezone.now()),
        "played_ms": attempt.time_shown_ms,
        "closes_at": attempt.closes_at,
        "deal": reveal(attempt).to_json() if attempt.mode == Mode.PRACTICE else None,
    }


def show_practice_deals() -> list[dict[str, Any]]:
    """A few of each game at each level, for a device to play without a connection."""
    return [
        {"number": number, "level": level, "position": GAMES[game].opening(deal).to_json(), "deal": deal.to_json()}
        for game in offered_games()
        for level in Level
        for number in random.sample(practice_numbers(game, level), HELD_DEALS)
        for deal in [practice_deal(game, number)]
    ]


def show_score(score: Score, time_ms: int) -> dict[str, int]:
    return {
        "net": score.net,
        "cards_up": score.cards_up,
        "helps": score.helps,
        "moves": score.moves,
        "time_ms": time_ms,
    }


def show_daily(daily: Daily) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "game": daily.game,
        "name": say(GAMES[daily.game].name),
        "day": daily.day,
        "level": daily.level,
        "par": daily.par,
        "par_is_fewest": daily.par_is_fewest,
        "closed": daily.closed,
        "commitment": daily.commitment,
    }
    if may_show(daily):
        shown |= {"seed": daily.seed, "deal": daily.cards, "solution": read_log(daily.solution)}
        shown["house"] = {game.role: game.log for game in daily.house_games}
    return shown


def show_today(player: Player | None) -> dict[str, Any]:
    """It shows no card and starts no clock."""
    dailies, now = todays_dailies(), timezone.now()
    day = dailies[0].day
    # A game of a later day was begun while the clock was ahead. It waits for its day.
    mine = [row for row in _OPEN_DAYS.rows(player.pk, now) if row[2] <= day] if player else []
    todays = {game: {"id": pk, "status": status} for pk, game, played, status in mine if played == day}
    return {
        "day": day,
        "now": now,
        "ends_at": dailies[0].ends_at,
        "closes_at": dailies[0].closes_at,
        "featured": featured_among(dailies).game,
        "number": number_of(day),
        "easiest": max(dailies, key=lambda daily: (daily.level == Level.EASY, daily.ease)).game,
        "games": [show_daily(daily) | {"attempt": todays.get(daily.game)} for daily in dailies],
        "open": [
            {"id": pk, "game": game, "day": played} for pk, game, played, status in mine if status == Status.PLAYING
        ],
    }


def _practice_level(attempt: Attempt) -> Level | None:
    if attempt.number is None:
        return None
    return next((level for level in Level if attempt.number in practice_numbers(attempt.game, level)), None)
