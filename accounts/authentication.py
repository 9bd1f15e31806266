"""Who may call the API."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from accounts.services.tokens import mark_as_bot
from accounts.visitors import current_player, token_of
from kabale.refusals import RefusalError

_PLAYING = ("/api/v1/attempts", "/api/v1/races")


class TokenAuth(HttpBearer):
    """A personal token. No browser sends one unasked, so there is no CSRF to check."""

    def __call__(self, request: HttpRequest) -> bool | None:
        secret = token_of(request)
        return None if secret is None else self.authenticate(request, secret)

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        player = current_player(request)
        if player is None:
            raise RefusalError(401, "bad_token", _("That token is unknown or has been revoked."))
        if not player.is_bot and request.method == "POST" and request.path_info.startswith(_PLAYING):
            mark_as_bot(player)
        return True


class CookieAuth(APIKeyCookie):
    """Admits guests too, and checks CSRF for all. A route that has no other way in refuses tokens."""

    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        if token_of(request) is not None:
            raise RefusalError(403, "not_by_token", _("A token can play, but cannot manage the account."))
        if check_csrf(request):
            raise RefusalError(403, "csrf", _("This page is out of date. Reload it and try again."))
        return True


BROWSER_AUTH = CookieAuth(csrf=False)
API_AUTH = [TokenAuth(), BROWSER_AUTH]
