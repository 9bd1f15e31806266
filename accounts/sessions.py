"""Sessions in the database, where no outage of Redis reaches them, read together with their account."""

from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Player, Session
from kabale.prepared import Lookup, Prepared

UNFINISHED_KEPT_FOR = timedelta(days=1)  # a sign-in or a reset that was only begun
_SESSION = Lookup(Session, related="player", session_key=str)
_SIGN_IN = Prepared(
    lambda key, now: Session.objects.filter(session_key=key, expire_date__gt=now, player__is_active=True).values_list(
        "session_data", "player", "player__password"
    ),
    str,
    datetime,
)


def signed_in_by(key: str) -> Player | None:
    """The session's account, with little but its id loaded. None leaves it to Django to judge and tidy the session."""
    for data, player_id, password in _SIGN_IN.rows(key, timezone.now()) if key.isalnum() else ():
        if _still_holds(data, player_id, password, settings.SECRET_KEY):
            return Player.from_db(DEFAULT_DB_ALIAS, ("id", "guest_id", "is_active"), (player_id, None, True))
    return None


@lru_cache(maxsize=4096)
def _still_holds(data: str, player_id: int, password: str, _secret_key: str) -> bool:
    """What `auth.get_user` checks. The answer depends on the arguments alone, so it can be kept."""
    session = SessionStore().decode(data)
    return (
        session.get(SESSION_KEY) == str(player_id)
        and session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and constant_time_compare(session.get(HASH_SESSION_KEY, ""), Player(password=password).get_session_auth_hash())
    )


class SessionStore(db.SessionStore):
    player: Player | None = None  # read with the session; Django has yet to check that the sign-in still holds

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        if key.isalnum() and (session := _SESSION.find(key)) and session.expire_date > timezone.now():
            self.player = session.player
            return self.decode(session.session_data)
        self._session_key = None
        return {}

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session: Any = super().create_model_instance(data)
        session.player_id = data.get(SESSION_KEY)
        if session.player_id is None:
            session.expire_date = timezone.now() + UNFINISHED_KEPT_FOR
        return session
