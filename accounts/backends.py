import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from allauth.account.auth_backends import AuthenticationBackend
from allauth.core import context
from django.contrib.auth.hashers import Argon2PasswordHasher

from accounts.models import Player
from kabale.request_slots import release_slot

T = TypeVar("T")


class Backend(AuthenticationBackend):
    """allauth's own, told how we look up a name and that the session has brought its account along."""

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        return self._check_password(Player.objects.signing_in_as(username), password)

    def get_user(self, user_id: int) -> Any:
        player = getattr(getattr(context.request, "session", None), "player", None)
        if player is None or player.pk != user_id:
            return super().get_user(user_id)
        return player if self.user_can_authenticate(player) else None


class Hasher(Argon2PasswordHasher):
    """Argon2id over 19 MiB. At Django's 100 MiB, a class signing in at once would fill a small machine's memory."""

    memory_cost = 19 * 1024
    parallelism = 1

    def encode(self, password: Any, salt: str) -> str:
        return _behind_moves(super().encode, password, salt)

    def verify(self, password: Any, encoded: str) -> bool:
        return _behind_moves(super().verify, password, encoded)


def _behind_moves(work: Callable[..., T], *arguments: object) -> T:
    """A hash takes the CPU of twenty moves."""
    release_slot()
    return _hashing(os.getpid()).submit(work, *arguments).result()


@cache
def _hashing(_process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(2, "hashing", _be_nice)


def _be_nice() -> None:
    if sys.platform == "linux":  # elsewhere it would hold for the whole process
        os.nice(5)
