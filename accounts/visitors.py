"""Who is asking: an account, known by its session or a token, or a guest, known by a signed cookie."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, parse_cookie
from django.middleware.csrf import get_token

from accounts.models import Invitation, Player
from accounts.services.invitations import open_invitation
from accounts.services.tokens import owner_of_token
from accounts.sessions import SessionStore
from kabale.prepared import Lookup

GUEST_COOKIE = "guest"
INVITATION_COOKIE = "invitation"
_TOKEN_PATHS = ("/api/", "/ws/")
_GUEST = Lookup(Player, guest_id=UUID)


@dataclass(slots=True)
class Visit:
    """What one request has found out about its sender, and what the response must tell the device."""

    known: bool = False
    player: Player | None = None
    guest_id: UUID | None = None  # to be set as the guest's cookie
    signed_in: bool = False
    signed_out: bool = False


def visit_of(request: HttpRequest) -> Visit:
    visit: Visit = vars(request).setdefault("visit", Visit())
    return visit


def current_player(request: HttpRequest) -> Player | None:
    """The account, or the guest's row if the guest has played. It takes at most one query, and adds no row."""
    visit = visit_of(request)
    if not visit.known:
        visit.player, visit.known = _look_up(request), True
    return visit.player


def current_account(request: HttpRequest) -> Player | None:
    player = current_player(request)
    return None if player is None or player.is_guest else player


def ensure_player(request: HttpRequest) -> Player:
    """Like `current_player`, but gives a guest a row."""
    if player := current_player(request):
        return player
    introduce(request)
    visit = visit_of(request)
    visit.player = Player.objects.get_or_create(guest_id=visit.guest_id)[0]
    return visit.player


def introduce(request: HttpRequest) -> None:
    """Has the response set, or renew, the cookies that playing needs."""
    get_token(request)
    visit = visit_of(request)
    if current_account(request) is None:
        visit.guest_id = visit.guest_id or guest_id_of(request) or uuid4()


def player_of_socket(scope: Mapping[str, Any]) -> Player | None:
    """`current_player` for a WebSocket's scope. It queries the database, so call it from a thread."""
    headers = {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in scope.get("headers", ())}
    request = HttpRequest()
    request.path_info = "/ws/"
    request.META["HTTP_AUTHORIZATION"] = headers.get("authorization", "")
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = auth.get_user(request)
    return current_player(request)


def may_see_site(player: Player | None) -> bool:
    """False for all but members where the site is by invitation."""
    return settings.KABALE_SIGNUP != "invite" or (player is not None and player.is_active and not player.is_guest)


def token_of(request: HttpRequest) -> str | None:
    """The bearer token, where one counts: never on a page."""
    scheme, _, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" and request.path_info.startswith(_TOKEN_PATHS) else None


def guest_id_of(request: HttpRequest) -> UUID | None:
    value = request.get_signed_cookie(GUEST_COOKIE, None)
    return UUID(value) if value else None


def invitation_of(request: HttpRequest) -> Invitation | None:
    """The invitation whose link this browser has followed, while it holds."""
    secret = request.COOKIES.get(INVITATION_COOKIE)
    return open_invitation(secret) if secret else None


def _look_up(request: HttpRequest) -> Player | None:
    if (secret := token_of(request)) is not None:
        return owner_of_token(secret)
    if isinstance(request.user, Player):
        return request.user
    return _guest_of(request)


def _guest_of(request: HttpRequest) -> Player | None:
    guest_id = guest_id_of(request)
    return _GUEST.find(guest_id) if guest_id else None
