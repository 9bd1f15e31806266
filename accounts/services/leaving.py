"""What a player may take along, and what is removed when they go."""

from typing import Any
from uuid import uuid4

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from allauth.usersessions.models import UserSession
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested

_FIELDS = ("date_joined", "last_login", "last_seen", "is_staff", "is_bot", "on_public_boards", "profile_is_public")


def export(player: Player) -> dict[str, Any]:
    """Everything stored about the player, but for what would let a reader sign in as them."""
    everything: dict[str, Any] = {
        "player": player.username,
        "exported_at": timezone.now(),
        "account": {field: getattr(player, field) for field in _FIELDS},
        "options": player.options,
        "email_addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
        "name_changes": list(player.name_changes.values("old_name", "new_name", "changed_at", "undone_at")),
        "devices": list(
            UserSession.objects.filter(user=player).values("ip", "user_agent", "created_at", "last_seen_at")
        ),
        "second_factors": list(Authenticator.objects.filter(user=player).values("type", "created_at", "last_used_at")),
        "providers": list(SocialAccount.objects.filter(user=player).values("provider", "uid", "extra_data")),
        "tokens": list(player.tokens.values("label", "created_at", "used_at")),
        "unsent_mail": list(player.letters.values("recipient", "subject", "written_at")),
        "staff_actions": list(_staff_log_about(player).values("action_time", "change_message")),
    }
    answers: list[tuple[Any, Any]] = export_requested.send(Player, player=player)
    for _receiver, part in answers:
        everything |= part
    return everything


@transaction.atomic
def erase(player: Player) -> None:
    """An account's row stays, with nothing personal in it, so that closed boards keep their lines."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    erasure_requested.send(Player, player=player)
    if player.is_guest:
        # No cookie leads to it now. It holds any lines in races until the sweep takes it.
        Player.objects.filter(pk=player.pk).update(guest_id=uuid4())
        return
    _staff_log_about(player).delete()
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


def _staff_log_about(player: Player) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player), object_id=str(player.pk))
