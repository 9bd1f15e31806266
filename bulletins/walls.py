"""Putting a wall screen up, and taking it down."""

from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from bulletins.models import Wall, WallPermit
from kabale.live import announce
from kabale.refusals import RefusalError, not_found, or_404
from leaderboards.leagues.services import owned_league
from leaderboards.topics import league_topic


def are_allowed() -> bool:
    return settings.KABALE_SIGNUP != "invite" or WallPermit.objects.exists()


@transaction.atomic
def allow(*, allowed: bool) -> None:
    """Forbidding them revokes every link."""
    if allowed:
        WallPermit.objects.get_or_create(pk=1)
    else:
        WallPermit.objects.all().delete()
        announce(*map(league_topic, Wall.objects.values_list("league", flat=True)))
        Wall.objects.all().delete()


def wall_for(secret: str) -> Wall:
    if not (secret.isascii() and secret.isalnum() and are_allowed()):
        raise not_found()
    return or_404(Wall.objects.select_related("league").filter(secret=secret).first())


@transaction.atomic
def put_up(player: Player | None, league_id: UUID | str, *, shows_invitation: bool | None = None) -> Wall:
    """A wall that is up keeps its link."""
    league = owned_league(player, league_id)
    if not are_allowed():
        raise RefusalError(403, "no_walls", _("The organiser has not allowed wall screens on this site."))
    changes = {} if shows_invitation is None else {"shows_invitation": shows_invitation}
    announce(league_topic(league.pk))
    return Wall.objects.update_or_create(league=league, defaults=changes)[0]


@transaction.atomic
def revoke(player: Player | None, league_id: UUID | str) -> None:
    league = owned_league(player, league_id)
    Wall.objects.filter(league=league).delete()
    announce(league_topic(league.pk))
