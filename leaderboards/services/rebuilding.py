"""Working everything out again from the logs. Each step is a short transaction, so play may go on meanwhile."""

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet

from games.engine.moves import read_log
from games.engine.playthrough import legal_part
from games.models import Attempt, Daily, Status
from kabale.sweeps import skip_on_error
from leaderboards.models import Award, LeagueAward, SeasonStep, SeasonTotal, StaleDay
from leaderboards.scoring import ALL_TIME, Period, read_period
from leaderboards.services import awarding, results, tallies
from leaderboards.services.locks import one_at_a_time

BATCH = 200

Step = Callable[[], Iterator[str]]  # it mends what it finds, and says what that was


def rebuild(*, mend: bool = True) -> Iterator[str]:
    """Yields a line for each difference. None names a card, since staff may read it before a day has closed."""
    for steps in (_steps_for_attempts, _steps_for_days):
        for step in steps():
            with transaction.atomic():
                found = list(step())
                transaction.set_rollback(not mend)
            yield from found
        awarding.catch_up()  # work that is merely waiting is no difference


def _steps_for_attempts() -> Iterator[Step]:
    attempts = Attempt.objects.order_by("pk").values_list("pk", flat=True)
    ids = list(attempts[:BATCH])
    while ids:
        yield partial(_attempts, ids)
        ids = list(attempts.filter(pk__gt=ids[-1])[:BATCH])


def _steps_for_days() -> Iterator[Step]:
    dailies = list(Daily.objects.order_by("day", "game").values_list("pk", "day"))
    for daily_id, _day in dailies:
        yield partial(_board, daily_id)
        yield partial(_points, daily_id)
    stored = SeasonTotal.objects.values_list("period", flat=True).union(SeasonStep.objects.values_list("period"))
    periods = {*awarding.periods_of([day for _pk, day in dailies]), *filter(None, map(read_period, stored))}
    for period in sorted(periods, key=lambda period: (period == ALL_TIME, period.name)):
        yield partial(_season, period)


def _attempts(ids: list[UUID]) -> Iterator[str]:
    chosen = Attempt.objects.filter(pk__in=ids)
    for attempt in chosen.select_related("daily"):
        found = [f"attempt {attempt.pk}: it cannot be read, which cannot be mended"]
        with skip_on_error(f"attempt {attempt.pk}"):
            found = list(_attempt(attempt))
        yield from found
    changes = results.differences(results.lock(chosen))
    for old, new in changes:
        if old and new:
            yield f"result {new.pk}: {_listed(results.fields_of(old), results.fields_of(new))}"
        elif old:
            yield f"result {old.pk}: it had no finished, ranked attempt"
        elif new:
            yield f"result {new.pk}: it was missing"
    results.mend(changes)


def _attempt(attempt: Attempt) -> Iterator[str]:
    legal, game = legal_part(attempt.deal, attempt.entries)
    if damaged := legal != attempt.entries:
        yield f"attempt {attempt.pk}: entry {len(legal)} of its log is illegal, which cannot be mended"
    score = game.score(len(attempt.tips))
    # A damaged game that is still in play goes on from its checkpoint, and is scored when it ends.
    if damaged and not attempt.over:
        return
    ended = game.over or (attempt.ended_at is not None and (damaged or attempt.closes_at is not None))
    wanted = {
        "status": Status.WON if game.won else Status.ENDED if ended else Status.PLAYING,
        "cards_up": score.cards_up,
        "helps": score.helps,
        "moves": score.moves,
        "time_ms": attempt.appends[-1][0] if attempt.appends else 0,
    }
    stored, checkpoint = {name: getattr(attempt, name) for name in wanted}, game.to_checkpoint()
    if stored != wanted or attempt.checkpoint != checkpoint:
        unchanged = Attempt.objects.filter(pk=attempt.pk, revision=attempt.revision)
        unchanged.update(**wanted, checkpoint=checkpoint, revision=F("revision") + 1)
        yield f"attempt {attempt.pk}: {_listed(stored, wanted) or 'its checkpoint was wrong'}"


def _board(daily_id: int) -> Iterator[str]:
    daily = Daily.objects.get(pk=daily_id)
    if not _is_solved(daily):
        yield f"daily {daily}: its solution does not win, which cannot be mended"
    for role in _wrong_house_games(daily):
        yield f"daily {daily}: the log of the house player “{role}” does not give its score, which cannot be mended"
    with one_at_a_time("mend tallies"):
        if missing := tallies.shortfall(daily_id):
            tallies.add(missing)
            yield f"daily {daily}: its board's counts were wrong"


def _points(daily_id: int) -> Iterator[str]:
    awards = Award.objects.filter(daily=daily_id).order_by("pool", "player", "points")
    in_leagues = LeagueAward.objects.filter(daily=daily_id).order_by("pk")

    def fingerprints() -> list[bytes]:
        return [_fingerprint(awards, "day", "game", "pool", "player", "points"), _fingerprint(in_leagues, "points")]

    with one_at_a_time(awarding.CHORE):
        daily, before = Daily.objects.get(pk=daily_id), fingerprints()
        awarding.award(daily)
        if StaleDay.objects.filter(day=daily.day).exists():
            transaction.set_rollback(True)  # `catch_up` will change these points and their seasons together
        elif before != fingerprints():
            yield f"daily {daily}: its points were wrong"


def _season(period: Period) -> Iterator[str]:
    totals = SeasonTotal.objects.filter(period=period.name).order_by("game", "pool", "-points", "player")
    steps = SeasonStep.objects.filter(period=period.name).order_by("game", "pool", "points")

    def fingerprints() -> list[bytes]:
        table = ("game", "pool", "points")
        return [_fingerprint(totals, *table, "player", "days"), _fingerprint(steps, *table, "players", "ahead")]

    with one_at_a_time(awarding.CHORE):
        before = fingerprints()
        awarding.total(period)
        if before != fingerprints():
            yield f"season {period.name}: its tables were wrong"


def _is_solved(daily: Daily) -> bool:
    with skip_on_error(f"daily {daily}"):
        return legal_part(daily.deal, read_log(daily.solution))[1].won
    return False


def _wrong_house_games(daily: Daily) -> list[str]:
    with skip_on_error(f"daily {daily}"):
        return [game.role for game in daily.house_games if legal_part(daily.deal, game.log)[1].score() != game.score]
    return []


def _fingerprint(rows: QuerySet[Any], *columns: str) -> bytes:
    """So that a table of any size is compared in constant memory."""
    digest = sha256()
    for row in rows.values_list(*columns).iterator():
        digest.update(repr(row).encode())
    return digest.digest()


def _listed(stored: dict[str, Any], wanted: dict[str, Any]) -> str:
    return ", ".join(
        f"{name} was {stored[name]}, not {value}" for name, value in wanted.items() if stored[name] != value
    )
