"""What happens to tournaments when something happens to a player or a league."""

from typing import Any
from uuid import UUID

from django.db.models import Sum
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested, guest_claimed, player_changed
from leaderboards.leagues.services import member_ids, members_changed
from races.models import Entrant, Tournament
from races.tournaments import services


@receiver(guest_claimed)
def carry_places_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """Where the account has a place in the same tournament, that one stands, and the guest's is given up."""
    doubles = guest.entrants.filter(tournament__in=player.entrants.values("tournament"))
    services.withdraw(doubles)
    doubles.update(player=None)
    guest.entrants.update(player=player, alias="")
    announce_tournaments_of(player)


@receiver(player_changed)
def announce_tournaments_of(player: Player, **kwargs: Any) -> None:
    for tournament in services.coming(Tournament.objects.filter(entrants__player=player)):
        services.announce_tournament(tournament)


@receiver(members_changed)
def withdraw_former_members(league_id: UUID, **kwargs: Any) -> None:
    entrants = Entrant.objects.filter(tournament__league=league_id, tournament__ended_at=None, has_left=False)
    services.withdraw(entrants.exclude(player__in=member_ids(league_id)))


@receiver(export_requested)
def export_tournaments(player: Player, **kwargs: Any) -> dict[str, Any]:
    places = player.entrants.select_related("tournament").annotate(points=Sum("racers__points", default=0))
    return {
        "tournaments": [_exported(entrant.tournament) | {"points": entrant.points} for entrant in places],
        "tournaments_planned": [_exported(tournament) for tournament in player.tournaments.defer("deals")],
    }


def _exported(tournament: Tournament) -> dict[str, Any]:
    return {"id": str(tournament.pk), "name": tournament.name, "starts_at": tournament.starts_at.isoformat()}


@receiver(erasure_requested)
def erase_places(player: Player, **kwargs: Any) -> None:
    """A line with points stays, nameless. What the player planned is played, but repeats only in a league."""
    services.withdraw(player.entrants.filter(tournament__ended_at=None))
    player.entrants.filter(racers=None).delete()
    player.tournaments.filter(league=None).update(weekly=False)
    player.tournaments.update(planner=None)
