import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any, TypeVar

from allauth.core import context
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.http import HttpRequest

from accounts.models import Player
from kabale.request_slots import release_slot

T = TypeVar("T")


class Backend(ModelBackend):
    """Django's own, told how we look up a name and that the session has brought its account along."""

    def authenticate(self, request: HttpRequest | None, username: Any = "", password: Any = "", **others: Any) -> Any:
        """A barred account is returned too, so that allauth can tell it so. `get_user` gives it no session."""
        if player := Player.objects.signing_in_as(username):
            return player if player.check_password(password) else None
        Player().set_password(password)  # so that an unknown name takes as long
        return None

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
