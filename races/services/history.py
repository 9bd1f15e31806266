"""A player's seats as a whole: carried over from a guest, exported, and erased."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from races.models import Racer
from races.services.lobby import unseat
from races.services.running import resign
from races.topics import announce_race


def carry_over(guest: Player, player: Player) -> None:
    """Where the account has a seat in the same race, that one stands, and the guest's is given up."""
    for double in guest.racers.filter(race__in=player.racers.values("race")).select_related("attempt"):
        Racer.objects.filter(pk=double.pk).update(player=None)
        withdraw(double)
    guest.racers.update(player=player, alias="")
    announce_races_of(player)


def export(player: Player) -> dict[str, Any]:
    seats = (
        {
            "id": str(racer.race_id),
            "game": racer.race.game,
            "created_at": racer.race.created_at.isoformat(),
            "attempt": racer.attempt_id and str(racer.attempt_id),
        }
        for racer in player.racers.select_related("race").iterator(100)
    )
    return {"races": seats}


def erase(player: Player) -> None:
    """A race that has begun keeps a nameless line, so that the others keep their ranks."""
    for racer in _unfinished().filter(player=player):
        withdraw(racer)


def withdraw_outsiders(league_id: UUID, member_ids: list[int]) -> None:
    """Those who have left a league can no longer see its races, so these must not wait for them."""
    for racer in _unfinished().filter(race__league=league_id).exclude(player__in=member_ids):
        withdraw(racer)


def withdraw(racer: Racer) -> None:
    if racer.attempt:
        resign(racer.attempt)
    else:
        unseat(racer.race, racer.pk)


def announce_races_of(player: Player) -> None:
    for race_id in _unfinished().filter(player=player).values_list("race", flat=True):
        announce_race(race_id)


def _unfinished() -> QuerySet[Racer]:
    in_time = Q(race__closes_at=None) | Q(race__closes_at__gt=timezone.now())
    return Racer.objects.filter(in_time, race__ended_at=None).select_related("attempt")
