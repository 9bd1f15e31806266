"""Under `KABALE_SIGNUP=invite`, every address is for members but those that lead in."""

import re

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.visitors import current_player, may_see_site
from kabale.refusals import RefusalError

_OPEN_TO_ALL = re.compile(
    r"/(accounts|privacy|static|messages|language|manifest|wall)/.*"
    r"|/(healthz|readyz|metrics|robots\.txt|favicon\.ico|service-worker\.js|api/v1/me|api/v1/openapi\.json)"
)


class MembersOnlyMiddleware(MiddlewareMixin):
    """It answers before an address is looked up, so a name that exists looks like one that does not."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_open = settings.KABALE_SIGNUP == "open" or _OPEN_TO_ALL.fullmatch(request.path_info)
        if is_open or may_see_site(current_player(request)):
            return None
        if request.path_info.startswith("/api/"):
            return RefusalError(401, "sign_in", _("This site is for members. Sign in first.")).response()
        return redirect_to_login(request.get_full_path())
