"""What a player may take along, as one JSON file."""

from collections.abc import Iterator
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from allauth.usersessions.models import UserSession
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts.models import Player
from accounts.services.leaving import staff_log_about
from accounts.signals import export_requested

_MOST_BYTES_IN_MEMORY = 1024 * 1024
_FIELDS = ("date_joined", "last_login", "last_seen", "is_staff", "is_bot", "on_public_boards", "profile_is_public")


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
        "staff_actions": list(staff_log_about(player).values("action_time", "change_message")),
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
