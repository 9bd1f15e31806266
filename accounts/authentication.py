"""Who may call the API."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import APIKeyCookie
from ninja.utils import check_csrf

from kabale.refusals import RefusalError


class CookieAuth(APIKeyCookie):
    """Admits guests too, and checks CSRF for all."""

    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        if check_csrf(request):
            raise RefusalError(403, "csrf", _("This page is out of date. Reload it and try again."))
        return True


API_AUTH = [CookieAuth(csrf=False)]
