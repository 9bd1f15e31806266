"""Appending to an attempt's log, asking for a Tip, and the end of an attempt.

No row is locked. A write names the revision that it read, and the loser of a race reads again.
"""

import logging
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from math import ceil
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.messages import InputError
from games.engine.moves import RESIGN, REVEALS, UNDO, Move, read_entry, write_log
from games.engine.playthrough import Playthrough, legal_part
from games.models import Attempt, Mode, Status
from games.secrecy import would_coach
from games.signals import attempt_finished, attempt_progressed
from games.solvers import jobs
from games.solvers.answers import Tip, only_move
from kabale.prepared import Lookup, update_rows
from kabale.refusals import RefusalError, not_found, or_404, uuid_or_404
from kabale.solver_pool import TIP, run_solver

MAX_ENTRIES_A_REQUEST = 500
MAX_LOG_LENGTH = 5_000

logger = logging.getLogger(__name__)

_UNUSED_IN_PLAY = [f"daily__{name}" for name in ("solution", "house", "opens_at", "ends_at", "settled_at")]
_ATTEMPT = Lookup(Attempt, related="daily", defer=_UNUSED_IN_PLAY, pk=UUID)


class OutOfStepError(RefusalError):
    """The client's idea of the attempt is out of date, so the reply carries the current one."""

    def __init__(self, attempt: Attempt) -> None:
        if attempt.over:
            super().__init__(409, "over", _("This game is over."))
        else:
            super().__init__(409, "out_of_step", _("The game has moved on, perhaps in another window."))
        self.attempt = attempt


def own_attempt(player: Player | None, attempt_id: UUID | str) -> Attempt:
    """The player's attempt as it stands. Someone else's is 404."""
    attempt = _load(uuid_or_404(attempt_id))
    if player is None or attempt.player_id != player.pk:
        raise not_found()
    if attempt.mode == Mode.RACE and (wait := (attempt.started_at - timezone.now()).total_seconds()) > 0:
        raise RefusalError(409, "not_started", _("The race has not started yet."), retry_after=ceil(wait))
    return as_of_now(attempt)


def as_of_now(attempt: Attempt) -> Attempt:
    """Scores the attempt as it stands if its day or race has closed, so that nobody need wait for the sweep."""
    while not attempt.over and attempt.closes_at and attempt.closes_at <= timezone.now():
        if not _close(attempt, attempt.closes_at):
            attempt = _load(attempt.pk)
    return attempt


def append(attempt: Attempt, at: int, texts: Sequence[object], played_ms: int | None = None) -> Attempt:
    """Stores all the entries or none. The same request again changes nothing.

    Raises `IllegalEntryError` for what the rules refuse, and `RefusalError` for what the site does.
    """
    if not 1 <= len(texts) <= MAX_ENTRIES_A_REQUEST:
        message = _("A request must hold from 1 to %(most)d moves.") % {"most": MAX_ENTRIES_A_REQUEST}
        raise RefusalError(422, "invalid", message)
    entries = _readable(texts)
    while True:
        arrived = timezone.now()
        attempt = as_of_now(attempt)
        log = attempt.entries
        if len(entries) == len(texts) and log[at : at + len(entries)] == entries:
            return attempt
        if attempt.over or at != len(log):
            raise OutOfStepError(attempt)
        game = _judged(attempt, at, texts, entries)
        if _store(attempt, game, entries, arrived, played_ms):
            return attempt
        attempt = _load(attempt.pk)


def give_tip(attempt: Attempt, at: int) -> tuple[Tip, Attempt]:
    """It is free to ask again without a new entry in the log, and in a ranked game where only one move is legal."""
    if not attempt.helps_allowed:
        raise RefusalError(403, "no_help", _("There is no Tip in a race."))
    if would_coach(attempt):
        raise RefusalError(409, "day_open", _("Finish your ranked attempt at this deal first."))
    tip = None
    while not attempt.over and at == len(attempt.entries):
        if attempt.ranked and len(legal := attempt.playthrough.legal_moves()) == 1:
            return only_move(attempt.playthrough.position, *legal), attempt
        if tip is None:
            tip = _tip_for(attempt)
            attempt = as_of_now(attempt)
        elif attempt.tips and attempt.tips[-1][0] == at:
            return tip, attempt
        else:
            tips = [*attempt.tips, [at, attempt.ms_since_start(timezone.now())]]
            if not _write(attempt, tips=tips, helps=attempt.helps + 1):
                attempt = as_of_now(_load(attempt.pk))
    raise OutOfStepError(attempt)


def _tip_for(attempt: Attempt) -> Tip:
    """All who have seen the same share one Tip."""
    sight = attempt.playthrough.sight()
    key = sha256(repr(sight).encode()).hexdigest()
    return run_solver(jobs.tip, sight, kind=TIP, game=attempt.game, player=attempt.player_id, key=key)


def _readable(texts: Sequence[object]) -> list[Move]:
    """The entries before the first unreadable one, which the engine refuses in its turn."""
    entries = []
    for text in texts:
        try:
            entries.append(read_entry(text))
        except InputError:
            break
    return entries


def _judged(attempt: Attempt, at: int, texts: Sequence[object], entries: Sequence[Move]) -> Playthrough:
    """The game after `texts`, or the refusal of the first that the rules or the site do not allow."""
    game = attempt.playthrough
    objection = _first_objection(attempt, game, at, entries, len(texts))
    game = game.extended(texts[: objection.index] if objection else texts)
    if objection:
        raise objection
    return game


def _first_objection(
    attempt: Attempt, game: Playthrough, at: int, entries: Sequence[Move], count: int
) -> RefusalError | None:
    """What the site forbids beyond the rules. It plays no move, so a refusal can give no card away."""
    standing = list(game.standing)
    for index, entry in enumerate(entries):
        if entry in REVEALS and index < count - 1 and attempt.mode != Mode.PRACTICE:
            return RefusalError(
                422, "reveal_not_last", _("A turn or a redeal must come last in a request."), index=index
            )
        if at + index >= MAX_LOG_LENGTH and entry != RESIGN:
            message = _("A game may last %(most)d moves and undos. Finish it here.") % {"most": MAX_LOG_LENGTH}
            return RefusalError(422, "log_full", message, index=index)
        if entry != UNDO:
            standing.append(entry)
        elif standing and standing.pop() in REVEALS and not attempt.helps_allowed:
            return RefusalError(422, "no_help", _("In a race, a turn or a redeal cannot be undone."), index=index)
    return None


def _store(
    attempt: Attempt, game: Playthrough, entries: Sequence[Move], arrived: datetime, played_ms: int | None
) -> bool:
    grown = _grown(attempt, entries, attempt.ms_since_start(arrived))
    if played_ms is not None and not attempt.ranked and attempt.mode != Mode.RACE:
        grown["played_ms"] = min(played_ms, grown["time_ms"])
    if game.over:
        return _finish(attempt, arrived, entries, **grown)
    cards_up = attempt.cards_up
    stored = _write(attempt, **grown, **_standing(attempt, game))
    if stored and attempt.cards_up != cards_up:
        attempt_progressed.send(Attempt, attempt=attempt)
    return stored


def _grown(attempt: Attempt, entries: Sequence[Move], time_ms: int) -> dict[str, Any]:
    return {
        "log": f"{attempt.log} {write_log(entries)}".lstrip(),
        "arrivals": f"{attempt.arrivals} {time_ms}:{len(entries)}".lstrip(),
        "time_ms": time_ms,
    }


def _close(attempt: Attempt, moment: datetime) -> bool:
    """A daily that was left with nothing to do but play up is a win, at the time of its last move."""
    legal, game = legal_part(attempt.deal, attempt.entries)
    if attempt.ranked and legal == attempt.entries and (rest := game.rules.way_up(game.position)):
        return _finish(attempt, moment, rest, **_grown(attempt, rest, attempt.time_ms))
    return _finish(attempt, moment)


def _finish(attempt: Attempt, moment: datetime, entries: Sequence[Move] = (), **grown: Any) -> bool:
    # A result rests on the whole log, replayed from the deal, and never on the checkpoint.
    log = [*attempt.entries, *entries]
    legal, game = legal_part(attempt.deal, log)
    if legal != log:
        logger.error("Entry %d of attempt %s no longer replays. It is scored up to there.", len(legal), attempt.pk)
    status = Status.WON if game.won else Status.ENDED
    if attempt.ranked and game.won and _saw_ahead_elsewhere(attempt):
        grown["rehearsed"] = True
    with transaction.atomic():
        stored = _write(attempt, status=status, ended_at=moment, **grown, **_standing(attempt, game))
        if stored:
            attempt_finished.send(Attempt, attempt=attempt)
    return stored


def _saw_ahead_elsewhere(attempt: Attempt) -> bool:
    """In a guest's game at the same daily, which this account took over."""
    others = Attempt.objects.filter(player=attempt.player_id, daily=attempt.daily_id, mode=Mode.DAILY, ranked=False)
    return any(other.saw_ahead for other in others)


def _standing(attempt: Attempt, game: Playthrough) -> dict[str, Any]:
    score = game.score(len(attempt.tips))
    return {"checkpoint": game.to_checkpoint(), "cards_up": score.cards_up, "helps": score.helps, "moves": score.moves}


def _write(attempt: Attempt, **fields: Any) -> bool:
    """Changes the row and `attempt`, unless somebody else has written since it was read."""
    fields["revision"] = attempt.revision + 1
    if not update_rows(Attempt, {"id": attempt.pk, "revision": attempt.revision}, fields):
        return False
    for name, value in fields.items():
        setattr(attempt, name, value)
    return True


def _load(attempt_id: UUID) -> Attempt:
    return or_404(_ATTEMPT.find(attempt_id))
