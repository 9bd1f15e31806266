"""Starting attempts."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.formats import time_format
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.catalog import GAMES, practice_deal, seeded_deal
from games.engine.deal import Deal
from games.engine.moves import Move, write_log
from games.engine.playthrough import legal_part, replay
from games.models import Attempt, Daily, Mode
from games.secrecy import is_open_deal, may_show
from games.services.dailies import day_in_play, opened_daily
from games.services.playing import as_of_now
from games.signals import attempt_started
from games.solvers.answers import Level
from games.solvers.practice import practice_numbers
from kabale.prepared import Lookup
from kabale.refusals import RefusalError, or_404

LONGEST_OFFLINE_MS = 24 * 3600 * 1000

_RANKED = Lookup(Attempt, related="daily", ranked=True, player=int, daily__game=str, daily__day=date)


def start_daily(player: Player, game: str, day: date | None = None) -> tuple[Attempt, bool]:
    """The player's one ranked attempt, and whether it is new. `day` is the day that the player saw."""
    current = day_in_play()
    day = day or current
    if attempt := ranked_attempt(player, game, day):
        return attempt, False
    if day < current:
        raise RefusalError(409, "day_over", _("That day is over. A new deal is waiting."))
    daily = opened_daily(game, day)
    try:
        return _start(player, Mode.DAILY, daily.deal, daily=daily, ranked=True, closes_at=daily.closes_at), True
    except IntegrityError:
        if attempt := ranked_attempt(player, game, day):
            return attempt, False
        raise


def ranked_attempt(player: Player, game: str, day: date) -> Attempt | None:
    attempt = _RANKED.find(player.pk, game, day)
    return attempt and as_of_now(attempt)


def start_archive(player: Player, game: str, day: date, log: Sequence[Move] = ()) -> Attempt:
    daily = opened_daily(game, day)
    if reason := why_not_again(player, daily):
        raise RefusalError(409, "day_open", reason)
    return _start(player, Mode.ARCHIVE, daily.deal, log, daily=daily)


def why_not_again(player: Player | None, daily: Daily) -> str | None:
    """Why this daily cannot be played unranked yet, unless it can."""
    if may_show(daily, only_to=player.pk if player else None):
        return None
    if timezone.now() < daily.ends_at or (player and ranked_attempt(player, daily.game, daily.day)):
        return _("Finish your ranked attempt at this deal first.")
    return closing_notice(daily)


def closing_notice(daily: Daily) -> str | None:
    """What to tell a latecomer between a day's midnight and its close."""
    if not daily.ends_at <= timezone.now() < daily.closes_at:
        return None
    message = _("That day is over, but some players are still finishing. You can play it for practice from %(time)s.")
    return message % {"time": time_format(timezone.localtime(daily.closes_at), "H:i T")}


def start_practice(player: Player, game: str, number: int | None = None, level: Level = Level.EASY) -> Attempt:
    if number is None:
        number = secrets.choice(practice_numbers(game, level))
    return _start(player, Mode.PRACTICE, practice_deal(game, number), number=number)


def adopt_practice(player: Player, game: str, number: int, attempt_id: UUID, played_ms: int) -> tuple[Attempt, bool]:
    """A game that a device began without a connection, and whether it is new here. Its moves follow like any others."""
    started_at = timezone.now() - timedelta(milliseconds=min(played_ms, LONGEST_OFFLINE_MS))
    deal = practice_deal(game, number)
    try:
        return _start(player, Mode.PRACTICE, deal, id=attempt_id, number=number, started_at=started_at), True
    except IntegrityError:
        same = player.attempts.filter(pk=attempt_id, mode=Mode.PRACTICE, game=game, number=number)
        return or_404(same.first()), False


def start_custom(player: Player, deal: Deal, *, redeals_known: bool = False) -> Attempt:
    if is_open_deal(deal):
        message = _("Others are playing this deal for a rank right now. You can bring it when that is over.")
        raise RefusalError(409, "open_deal", message)
    if GAMES[deal.game].redeals and not (deal.redeals or redeals_known):
        deal = replace(deal, redeals=seeded_deal(deal.game, secrets.token_bytes(32)).redeals)
    return _start(player, Mode.CUSTOM, deal)


def start_race(player: Player, deal: Deal, starts_at: datetime, closes_at: datetime) -> Attempt:
    """Its cards are shown to nobody before `starts_at`."""
    return _start(player, Mode.RACE, deal, started_at=starts_at, closes_at=closes_at)


def start_again(attempt: Attempt, at: int) -> Attempt:
    """An unranked game on the same deal, from where the first `at` entries had led."""
    if not 0 <= at <= len(attempt.entries):
        raise RefusalError(422, "invalid", _("The game has no such move."))
    _entries, reached = legal_part(attempt.deal, attempt.entries[:at])
    if reached.won:
        raise RefusalError(422, "invalid", _("The game is won there. Go back a move or more."))
    if attempt.daily:
        return start_archive(attempt.player, attempt.game, attempt.daily.day, reached.standing)
    mode = Mode.CUSTOM if attempt.number is None else Mode.PRACTICE
    return _start(attempt.player, mode, attempt.deal, reached.standing, number=attempt.number)


@transaction.atomic
def _start(player: Player, mode: Mode, deal: Deal, log: Sequence[Move] = (), **fields: Any) -> Attempt:
    game = replay(deal, log)
    score = game.score()
    attempt = Attempt.objects.create(
        player=player,
        game=deal.game,
        mode=mode,
        cards=None if "daily" in fields else deal.to_json(),
        log=write_log(log),
        arrivals=f"0:{len(log)}" if log else "",
        checkpoint=game.to_checkpoint(),
        cards_up=score.cards_up,
        moves=score.moves,
        **fields,
    )
    attempt_started.send(Attempt, attempt=attempt)
    return attempt
