"""The language switch. Until it is used, the browser chooses; an address under /en/ or /da/ is always in that one."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import translate_url
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from kabale.js_catalog import YEAR_SECONDS


def address_in(language: str, address: str) -> str:
    """The same page in another language. Most pages have one address for both."""
    written_in = translation.get_language_from_path(address)
    if written_in is None:
        return address
    with translation.override(written_in):
        return translate_url(address, language)


@require_safe
@never_cache
def switch_language(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = HttpResponseRedirect(address_in(language, _page_left(request)))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, language, max_age=YEAR_SECONDS, samesite="Lax", secure=request.is_secure()
    )
    return response


def _page_left(request: HttpRequest) -> str:
    address = request.GET.get("next", "")
    if not (address.startswith("/") and address.isprintable() and url_has_allowed_host_and_scheme(address, None)):
        return "/"
    # The table changes the query as it deals, which the link on its page cannot know.
    referrer = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(referrer, {request.get_host()}):
        page = urlsplit(referrer)
        if page.path == urlsplit(address).path and page.query:
            return f"{page.path}?{page.query}"
    return address
