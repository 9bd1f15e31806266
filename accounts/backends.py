from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from allauth.core import context
from django.contrib.auth.hashers import Argon2PasswordHasher

from accounts.models import Player


class Backend(AuthenticationBackend):
    """allauth's own, told how we look up a name and that the session has brought its account along."""

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        return self._check_password(Player.objects.named(username), password)

    def get_user(self, user_id: int) -> Any:
        player = getattr(getattr(context.request, "session", None), "player", None)
        if player is None or player.pk != user_id:
            return super().get_user(user_id)
        return player if self.user_can_authenticate(player) else None


class Hasher(Argon2PasswordHasher):
    """Argon2id over 19 MiB. At Django's 100 MiB, a class signing in at once would fill a small machine's memory."""

    memory_cost = 19 * 1024
    parallelism = 1
