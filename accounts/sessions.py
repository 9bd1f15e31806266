"""Sessions in the database, where no outage of Redis reaches them, read together with their account."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.utils import timezone

from accounts.models import Player, Session

# On every move's path, where building a query would cost more than running it.
_WITH_ACCOUNT = """
    SELECT player.*, session.session_data FROM accounts_session session
    JOIN accounts_player player ON player.id = session.player_id
    WHERE session.session_key = %s AND session.expire_date > %s
"""


class SessionStore(db.SessionStore):
    player: Player | None = None  # read with the session; Django has yet to check that the sign-in still holds

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def load(self) -> dict[str, Any]:
        if (self.session_key or "").isalnum():
            for player in Player.objects.raw(_WITH_ACCOUNT, [self.session_key, timezone.now()]):
                self.player = player
                return self.decode(vars(player).pop("session_data"))
            return super().load()
        self._session_key = None
        return {}

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session: Any = super().create_model_instance(data)
        session.player_id = data.get(SESSION_KEY)
        return session
