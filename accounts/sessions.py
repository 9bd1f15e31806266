"""Sessions in the database, where no outage of Redis reaches them, read together with their account."""

from datetime import timedelta
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.utils import timezone

from accounts.models import Player, Session
from kabale.prepared import Lookup

UNFINISHED_KEPT_FOR = timedelta(days=1)  # a sign-in or a reset that was only begun
_SESSION = Lookup(Session, related="player", session_key=str)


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
