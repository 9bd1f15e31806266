"""A wall screen's socket. Its secret is all that it asks for."""

from dataclasses import dataclass

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.urls import path
from django.utils import timezone, translation

from bulletins.screens import parts_asked, screen_of
from bulletins.walls import wall_for
from kabale.live import Admission, Feed, FeedSocket, Snapshot
from kabale.refusals import not_found


@dataclass(frozen=True, slots=True, repr=False)
class WallFeed(Feed):
    interval = 0.4

    secret: str
    language: str
    parts: tuple[str, ...]

    def snapshot(self) -> Snapshot:
        with translation.override(self.language):
            screen = screen_of(wall_for(self.secret), self.parts)
        expires_in = (screen.changes_at - timezone.now()).total_seconds() if screen.changes_at else None
        return Snapshot({"type": "wall", "html": screen.html}, screen.topics, expires_in=expires_in)


def _admit(request: ASGIRequest, secret: str) -> Admission:
    language = request.GET.get("language", "en")
    if language not in dict(settings.LANGUAGES):
        raise not_found()
    return Admission(WallFeed(wall_for(secret).secret, language, parts_asked(request.GET)), None)


socket_routes = [path("ws/wall/<str:secret>", FeedSocket(_admit))]  # type: ignore[arg-type]
