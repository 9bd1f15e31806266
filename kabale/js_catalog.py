"""The scripts' translations: our own strings and no others, at an address that changes when they do."""

import hashlib
import json
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation.trans_real import DjangoTranslation
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

YEAR_SECONDS = 365 * 24 * 3600


@cache
def _script(language: str) -> str:
    """Empty for the language in which the source is written."""
    reader = JavaScriptCatalog()
    reader.translation = DjangoTranslation(language, "djangojs", settings.LOCALE_PATHS)
    strings = reader.get_catalog()
    text = json.dumps(strings, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return f"kabaleMessages={text}" if strings else ""


@cache
def _version(language: str) -> str:
    return hashlib.sha256(_script(language).encode()).hexdigest()[:12]


def catalog_address(language: str) -> str | None:
    return f"{reverse('messages', args=[language])}?v={_version(language)}" if _script(language) else None


@require_safe
@gzip_page
def catalog(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    response = HttpResponse(_script(language), content_type="text/javascript; charset=utf-8")
    # During an upgrade a new page may ask an old process, whose answer must not be kept.
    if request.GET.get("v") == _version(language):
        patch_cache_control(response, public=True, max_age=YEAR_SECONDS, immutable=True)
    else:
        patch_cache_control(response, no_cache=True)
    return response
