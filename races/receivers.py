"""What happens to races when something happens to an attempt, a player or a league."""

from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested, guest_claimed, player_changed
from games.models import Attempt, Mode
from games.signals import attempt_finished, attempt_progressed
from kabale.live import announce
from leaderboards.leagues.services import member_ids, members_changed
from races import services
from races.models import Racer


@receiver(attempt_progressed)
def show_progress(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.mode == Mode.RACE:
        announce(services.attempt_topic(attempt.pk))


@receiver(attempt_finished)
def note_finish(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.mode == Mode.RACE:
        services.note_finish(attempt)


@receiver(guest_claimed)
def carry_seats_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """Where the account has a seat in the same race, that one stands, and the guest's is given up."""
    for double in guest.racers.filter(race__in=player.racers.values("race")).select_related("attempt"):
        Racer.objects.filter(pk=double.pk).update(player=None)
        _withdraw(double)
    guest.racers.update(player=player, alias="")
    player.races_removed_from.add(*guest.races_removed_from.all())
    announce_races_of(player)


@receiver(export_requested)
def export_races(player: Player, **kwargs: Any) -> dict[str, Any]:
    seats = (
        {
            "id": str(racer.race_id),
            "game": racer.race.game,
            "created_at": racer.race.created_at.isoformat(),
            "attempt": racer.attempt_id and str(racer.attempt_id),
        }
        for racer in player.racers.select_related("race").iterator(100)
    )
    return {"races": seats, "removed_from_races": [str(race.pk) for race in player.races_removed_from.all()]}


@receiver(erasure_requested)
def erase_seats(player: Player, **kwargs: Any) -> None:
    """A race that has begun keeps a nameless seat, so that the others keep their ranks."""
    for racer in _unfinished().filter(player=player):
        _withdraw(racer)
    player.races_removed_from.clear()


@receiver(members_changed)
def withdraw_former_members(league_id: UUID, **kwargs: Any) -> None:
    """Those who have left a league can no longer see its races, so these must not wait for them."""
    for racer in _unfinished().filter(race__league=league_id).exclude(player__in=member_ids(league_id)):
        _withdraw(racer)


def _withdraw(racer: Racer) -> None:
    if racer.attempt:
        services.resign(racer.attempt)
    else:
        services.unseat(racer.race, racer.pk)


@receiver(player_changed)
def announce_races_of(player: Player, **kwargs: Any) -> None:
    for race_id in _unfinished().filter(player=player).values_list("race", flat=True):
        services.announce_race(race_id)


def _unfinished() -> QuerySet[Racer]:
    in_time = Q(race__closes_at=None) | Q(race__closes_at__gt=timezone.now())
    return Racer.objects.filter(in_time, race__ended_at=None).select_related("attempt")
