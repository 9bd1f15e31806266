"""What becomes of a player's data: a guest's is carried over or swept away, and anybody's is exported or erased."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import timedelta
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from uuid import UUID, uuid4

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from allauth.usersessions.models import UserSession
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.serializers.json import DjangoJSONEncoder
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.services.naming import keep_removed_names
from accounts.signals import erasure_requested, export_requested, guest_claimed

IDLE_DAYS = 90
_BATCH = 200
_MOST_BYTES_IN_MEMORY = 1024 * 1024
_FIELDS = ("date_joined", "last_login", "last_seen", "is_staff", "is_bot", "on_public_boards", "profile_is_public")


def claim_guest(guest_id: UUID, player: Player) -> None:
    try:
        _claim(guest_id, player)
    except IntegrityError:
        # The account started the same daily on another device in that instant. This time its attempt is seen.
        _claim(guest_id, player)


@transaction.atomic
def _claim(guest_id: UUID, player: Player) -> None:
    if guest := Player.objects.select_for_update(no_key=True).filter(guest_id=guest_id).first():
        guest_claimed.send(Player, guest=guest, player=player)
        guest.delete()


def sweep_idle_guests() -> None:
    # `last_seen` may lag by a day.
    idle = Player.objects.filter(guest_id__isnull=False, last_seen__lt=timezone.now() - timedelta(days=IDLE_DAYS + 1))
    while batch := list(idle.values_list("pk", flat=True)[:_BATCH]):
        idle.filter(pk__in=batch).delete()


def export(player: Player) -> IO[bytes]:
    """Written out before it is sent, so that a failure cuts no download short and a slow reader holds no cursor."""
    with ExitStack() as on_failure:
        file = on_failure.enter_context(SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY))
        for piece in _as_json(_parts(player)):
            file.write(piece.encode())
        file.seek(0)
        on_failure.pop_all()
    return file


def _parts(player: Player) -> dict[str, Any]:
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


def _as_json(parts: dict[str, Any]) -> Iterator[str]:
    """A part that is an iterator becomes an array, an item at a time."""
    encode = DjangoJSONEncoder().encode
    yield "{"
    for place, (name, part) in enumerate(parts.items()):
        yield f"{', ' if place else ''}{encode(name)}: "
        if isinstance(part, Iterator):
            yield "["
            yield from (f"{', ' if index else ''}{encode(item)}" for index, item in enumerate(part))
            yield "]"
        else:
            yield encode(part)
    yield "}"


@transaction.atomic
def erase(player: Player) -> None:
    """An account's row stays, with nothing personal in it, so that closed boards keep their lines."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    erasure_requested.send(Player, player=player)
    if player.is_guest:
        # No cookie leads to it now. It holds any lines in races until the sweep takes it.
        Player.objects.filter(pk=player.pk).update(guest_id=uuid4())
        return
    keep_removed_names(player)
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
