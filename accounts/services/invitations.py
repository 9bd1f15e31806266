"""Links that let somebody in: the first organiser, an invited member, and a player who is locked out."""

import secrets
from datetime import timedelta

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Invitation, Player, digest_of
from kabale.refusals import RefusalError

LIFETIME = timedelta(days=14)
MOST_PLACES = 1000


def invite(label: str, places: int, *, for_organiser: bool = False) -> str:
    """The path of a new invitation. It is stored only as a hash."""
    secret = secrets.token_urlsafe(18)
    Invitation.objects.create(
        label=label,
        digest=digest_of(secret),
        places=places,
        for_organiser=for_organiser,
        expires_at=timezone.now() + LIFETIME,
    )
    return reverse("invitation", args=[secret])


def organiser_path() -> str | None:
    """A one-time link that creates the organiser, or None once the site has one."""
    if Player.objects.filter(is_superuser=True, is_active=True).exists():
        return None
    return invite("", 1, for_organiser=True)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(places__gt=0, expires_at__gt=timezone.now())


def open_invitation(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest_of(secret)).first()


def admit(newcomer: Player, invitation: Invitation | None) -> None:
    """Spends a place on `newcomer`. Call it in the transaction that saves them."""
    if invitation and open_invitations().filter(pk=invitation.pk).update(places=F("places") - 1):
        if invitation.for_organiser:
            newcomer.is_staff = newcomer.is_superuser = True
            Invitation.objects.filter(for_organiser=True).delete()  # every start has printed one
    elif settings.KABALE_SIGNUP != "open":
        raise spent()


@transaction.atomic
def make_organiser(player: Player, invitation: Invitation) -> None:
    """For one who signed up before opening the organiser's link."""
    admit(player, invitation)
    player.save(update_fields=["is_staff", "is_superuser"])


def spent() -> RefusalError:
    return RefusalError(410, "spent", _("This invitation has been used or has run out. Ask the organiser for another."))


def sweep_invitations() -> None:
    Invitation.objects.exclude(pk__in=open_invitations()).delete()


@transaction.atomic
def let_back_in(player: Player, staff: Player | None = None, *, remove_second_factors: bool) -> None:
    """Logs that `staff` is given a reset link. The link alone does not get past a second factor."""
    deed = _("Made a link to reset the password.")
    if remove_second_factors:
        Authenticator.objects.filter(user=player).delete()
        deed += " " + _("Removed the passkeys and codes.")
    if staff:
        LogEntry.objects.log_actions(staff.pk, Player.objects.filter(pk=player.pk), CHANGE, deed)
