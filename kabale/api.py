"""What all routes under /api/ share: the shape of a refusal, the size of a body and the choice of language."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from ninja import Schema

from kabale.refusals import RefusalError, bad_request, not_found

MAX_BODY_BYTES = 64 * 1024


class Reason(Schema):
    code: str
    message: str
    index: int | None = None


class Refusal(Schema):
    error: Reason


# Spread this into a route's `response`.
REFUSALS = {frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503}): Refusal}


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def language_of(request: HttpRequest) -> str:
    """A page asks the API in its own language, which need not be the browser's or the cookie's."""
    if (language := request.META.get("HTTP_X_LANGUAGE")) in dict(settings.LANGUAGES):
        return str(language)
    return translation.get_language_from_request(request, check_path=not is_for_api(request))


def api_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Keeps the API's promises also where Django answers before a route does."""

    def respond(request: HttpRequest) -> HttpResponse:
        if not is_for_api(request):
            return get_response(request)
        translation.activate(language_of(request))
        length = request.META.get("CONTENT_LENGTH") or "0"
        if not length.isdecimal() or len(length) > 18 or int(length) > MAX_BODY_BYTES:
            # Or a proxy that is still sending it would meet a closed connection, and answer 502.
            request.read(2 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
            return RefusalError(413, "too_large", _("A request may hold at most 64 KB.")).response()
        if request.content_type == "multipart/form-data":
            request.body  # noqa: B018 - kept, since the CSRF check would use it up in search of a token
        response = get_response(request)
        if 400 <= response.status_code < 500 and not response.get("Content-Type", "").startswith("application/json"):
            response = _as_refusal(response)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, no_store=True)
        return response

    return respond


def _as_refusal(plain: HttpResponse) -> HttpResponse:
    if plain.status_code == 404:
        return not_found().response()
    if plain.status_code == 405:
        response = RefusalError(405, "wrong_method", _("This address does not take that method.")).response()
        response["Allow"] = plain["Allow"]
        return response
    return bad_request(plain.status_code).response()
