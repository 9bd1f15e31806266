"""What is removed when a player goes."""

from uuid import uuid4

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from allauth.usersessions.models import UserSession
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from accounts.signals import erasure_requested


@transaction.atomic
def erase(player: Player) -> None:
    """An account's row stays, with nothing personal in it, so that closed boards keep their lines."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    erasure_requested.send(Player, player=player)
    if player.is_guest:
        # No cookie leads to it now. It holds any lines in races until the sweep takes it.
        Player.objects.filter(pk=player.pk).update(guest_id=uuid4())
        return
    staff_log_about(player).delete()
    for model in (EmailAddress, Authenticator, SocialAccount, UserSession):
        model.objects.filter(user=player).delete()
    for related in (player.sessions, player.tokens, player.name_changes, player.letters):
        related.all().delete()
    player.groups.clear()
    player.user_permissions.clear()
    # Which board its lines are on must not change, or other players' ranks would.
    blank = Player(pk=player.pk, is_bot=player.is_bot, on_public_boards=player.on_public_boards)
    blank.is_active = blank.profile_is_public = False
    blank.set_unusable_password()
    blank.save()


def staff_log_about(player: Player) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk))
