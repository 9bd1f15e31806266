"""What search engines and home screens read: the sitemap, robots.txt, the manifest and the icon."""

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.services.dailies import offered_games

DAY_SECONDS = 24 * 3600
NOT_FOR_CRAWLERS = ("/accounts/", "/admin/", "/api/", "/language/", "/my-games/", "/replays/", "/review/")
ICON_SIZES = (192, 512)

Page = tuple[str, ...]  # a URL's name and its arguments


class PagesSitemap(Sitemap):  # type: ignore[type-arg]
    i18n = True
    alternates = True

    def items(self) -> list[Page]:
        games = [("play", game) for game in offered_games()]
        return [("front-in-language",), *games, ("games",), ("learn",), ("ranking",), ("fair-play",), ("own-deal",)]

    def location(self, item: Page) -> str:
        return reverse(item[0], args=item[1:])


class BoardsSitemap(PagesSitemap):
    """These have one address for both languages."""

    i18n = alternates = False
    changefreq = "daily"

    def items(self) -> list[Page]:
        return [("seasons",), ("archive",)]


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    rules = [f"Disallow: {path}" for path in NOT_FOR_CRAWLERS]
    lines = ["User-agent: *", *rules, f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}", ""]
    return HttpResponse("\n".join(lines), content_type="text/plain; charset=utf-8")


@require_safe
@cache_control(max_age=DAY_SECONDS)
def manifest(request: HttpRequest, language: str) -> HttpResponse:
    """The language is in its address, since a browser asks for it without cookies."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    # The cards lie within the icon's safe circle, so the same picture may be cut to any shape.
    icons = [
        {"src": static(f"site/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    with translation.override(language):
        content = {
            "id": reverse("front"),
            "name": settings.KABALE_SITE_NAME,
            "description": _("A new deal every day. No ads, no tracking."),
            "lang": language,
            "start_url": reverse("front"),
            "scope": reverse("front"),
            "display": "standalone",
            "background_color": "#faf6ee",
            "theme_color": "#faf6ee",
            "categories": ["games"],
            "icons": icons,
        }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=DAY_SECONDS)
def favicon(request: HttpRequest) -> HttpResponse:
    """For browsers that take no SVG icon."""
    return redirect(static("site/icon-192.png"))
