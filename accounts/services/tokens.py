"""Personal API tokens, for bots and scripts."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player, Token, digest_of
from accounts.signals import player_changed
from kabale.refusals import RefusalError

MOST_TOKENS = 20


def issue_token(player: Player, label: str) -> str:
    """The token itself, which is stored only as a hash."""
    if player.tokens.count() >= MOST_TOKENS:
        message = _("An account can have %(most)d tokens. Revoke one first.") % {"most": MOST_TOKENS}
        raise RefusalError(409, "too_many_tokens", message)
    secret = f"kabale_{secrets.token_urlsafe(32)}"
    player.tokens.create(label=label, digest=digest_of(secret))
    return secret


def revoke_tokens(player: Player) -> bool:
    """Whether there were any."""
    return bool(player.tokens.all().delete()[0])


def owner_of_token(secret: str) -> Player | None:
    try:
        token = Token.objects.select_related("player").get(digest=digest_of(secret), player__is_active=True)
    except Token.DoesNotExist:
        return None
    now = timezone.now()
    if token.used_at is None or now - token.used_at > timedelta(days=1):
        Token.objects.filter(pk=token.pk).update(used_at=now)
    return token.player


@transaction.atomic
def mark_as_bot(player: Player) -> None:
    player.is_bot = True
    if Player.objects.filter(pk=player.pk, is_bot=False).update(is_bot=True):
        player_changed.send(Player, player=player)
