"""A player's attempts as a whole: carried over from a guest, exported, and erased."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested, guest_claimed
from games.engine.catalog import GAMES
from games.models import Attempt, KeptReview, Mode
from games.rehearsals import mark_before_carrying_over
from games.secrecy import may_show, reveal
from games.signals import attempts_carried_over

_BATCH = 100


@receiver(guest_claimed)
def carry_attempts_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """Where the account has its own ranked attempt at a daily, that one stands."""
    ids = list(guest.attempts.select_for_update().values_list("pk", flat=True))
    mark_before_carrying_over(guest, player)
    guest.attempts.filter(daily__in=player.attempts.filter(ranked=True).values("daily")).update(ranked=False)
    guest.attempts.update(player=player, revision=F("revision") + 1)
    attempts = list(Attempt.objects.filter(pk__in=ids).select_related("daily"))
    attempts_carried_over.send(Attempt, player=player, attempts=attempts)


@receiver(export_requested)
def export_attempts(player: Player, **kwargs: Any) -> dict[str, Any]:
    """Each of `attempts` is a deal with its moves, as `kabale verify` reads it."""
    shown: list[UUID] = []
    withheld: list[UUID] = []
    for attempt in player.attempts.select_related("daily").order_by("started_at").iterator(_BATCH):
        (shown if may_show(attempt) else withheld).append(attempt.pk)
    return {
        "attempts": (_record(attempt) | _deal(attempt) for attempt in _in_batches(shown)),
        "withheld": map(_record, _in_batches(withheld)),
    }


@receiver(erasure_requested)
def erase_attempts(player: Player, **kwargs: Any) -> None:
    """Keeps only the attempts on which other players' ranks rest: those of closed days, and of races."""
    settled = Q(mode=Mode.RACE)
    if not player.is_guest:  # a guest is on no board
        settled |= Q(ranked=True, closes_at__lte=timezone.now())
    player.attempts.exclude(settled).delete()
    KeptReview.objects.filter(attempt__player=player).delete()


def _deal(attempt: Attempt) -> dict[str, Any]:
    """An own deal may have no redeals, and leaving the key out would say that they are unknown."""
    return ({"redeals": []} if GAMES[attempt.game].redeals else {}) | reveal(attempt).to_json()


def _in_batches(ids: list[UUID]) -> Iterator[Attempt]:
    for at in range(0, len(ids), _BATCH):
        batch = ids[at : at + _BATCH]
        found = Attempt.objects.select_related("daily").in_bulk(batch)
        yield from (found[pk] for pk in batch if pk in found)


def _record(attempt: Attempt) -> dict[str, Any]:
    return {
        "id": str(attempt.pk),
        "game": attempt.game,
        "mode": attempt.mode,
        "ranked": attempt.ranked,
        "day": attempt.daily.day.isoformat() if attempt.daily else None,
        "number": attempt.number,
        "status": attempt.status,
        "started_at": attempt.started_at.isoformat(),
        "moves": attempt.entries,
        "arrivals": [{"ms": ms, "entries": count} for ms, count in attempt.appends],
        "tips": [{"at": at, "ms": ms} for at, ms in attempt.tips],
        "rehearsed": attempt.rehearsed,
    }
