"""Looking races up."""

from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from kabale.refusals import not_found
from leaderboards.leagues.services.membership import league_for
from races.models import Race


def race_for(player: Player | None, race_id: UUID | str, *, lock: bool = False) -> Race:
    """Anybody with the link may see a race, but a league's race is 404 outside the league."""
    try:
        race_id = UUID(str(race_id))
    except ValueError:
        raise not_found() from None
    race = (Race.objects.select_for_update() if lock else Race.objects).filter(pk=race_id).first()
    if race is None:
        raise not_found()
    if race.league_id:
        league_for(player, race.league_id)
    return race


def races_of(player: Player) -> QuerySet[Race]:
    still_visible = Q(league=None) | Q(league__in=player.memberships.values("league"))
    return _listed().filter(still_visible, pk__in=player.racers.values("race"))


def open_races(league_id: UUID) -> QuerySet[Race]:
    """A league's races that can be joined or watched."""
    unfinished = Q(starts_at=None) | Q(ended_at=None, closes_at__gt=timezone.now())
    return _listed().filter(unfinished, league=league_id)


def _listed() -> QuerySet[Race]:
    """The newest first, each with its `size`."""
    return Race.objects.annotate(size=Count("racers")).filter(size__gt=0).order_by("-created_at")
