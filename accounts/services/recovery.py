"""Staff letting a player back in."""

from allauth.mfa.models import Authenticator
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction

from accounts.models import Player


@transaction.atomic
def let_back_in(player: Player, staff: Player | None = None, *, remove_second_factors: bool) -> None:
    """Logs that `staff` is given a reset link. The link alone does not get past a second factor."""
    deed = "Made a link to reset the password."
    if remove_second_factors:
        Authenticator.objects.filter(user=player).delete()
        deed += " Removed the second factors."
    if staff:
        LogEntry.objects.log_actions(staff.pk, Player.objects.filter(pk=player.pk), CHANGE, deed)
