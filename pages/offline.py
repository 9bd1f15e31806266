"""What a device keeps in order to open the site without a connection: a service worker, and pages that name nobody."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import condition, require_safe

from games.engine.catalog import GAMES
from games.services.dailies import offered_games
from games.wording import say

# No page names these, since they are loaded when they are wanted.
LOADED_LATER = (
    "games/table/decks/classic.js",
    "games/table/panels/install.js",
    "games/table/sounds.js",
    "site/pass-on.js",
)


@require_safe
@cache_control(no_cache=True)
def kept_page(request: HttpRequest, game: str | None = None) -> HttpResponse:
    """A game's table, or without a game the page that stands in for any other."""
    if game is not None and game not in offered_games():
        raise Http404
    return HttpResponse(_drawn(game))


def _drawn(game: str | None) -> str:
    """Without the request, so that nothing of a player can get into it."""
    games = [{"name": say(GAMES[each].name), "address": reverse("play", args=[each])} for each in offered_games()]
    if game is None:
        return render_to_string("pages/offline.html", {"games": games, "is_kept": True})
    tables = {each: reverse("play", args=[each]) for each in offered_games()}
    play = {"game": game, "address": tables[game], "today": None, "attempt": None, "tables": tables}
    context = {"game": game, "name": say(GAMES[game].name), "rules": GAMES[game], "play": play, "is_kept": True}
    return render_to_string("pages/offline_table.html", context)


def _script(request: HttpRequest) -> str:
    language = request.GET.get("language", settings.LANGUAGE_CODE)
    if language not in dict(settings.LANGUAGES):
        raise Http404
    return _script_for(language, tuple(offered_games()))


@cache
def _script_for(language: str, games: tuple[str, ...]) -> str:
    """It changes whenever anything that it keeps does, which is how a browser learns of a new release."""
    with translation.override(language):
        kept = {game: reverse("kept-table", args=[game]) for game in games}
        other = reverse("kept-page")
        version = sha256("".join(map(_drawn, [None, *games])).encode()).hexdigest()[:12]
    tables = {reverse("front"): kept[games[0]]}
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            tables[reverse("front-in-language")] = kept[games[0]]
            tables |= {reverse("play", args=[game]): page for game, page in kept.items()}
    site = {
        "version": version,
        "tables": tables,
        "other": other,
        "folder": static(""),
        "files": [*map(static, LOADED_LATER)],
    }
    source = Path(str(finders.find("pages/service-worker.js"))).read_text(encoding="utf-8")
    return f"self.kabale = {json.dumps(site)};\n{source}"


@require_safe
@gzip_page
@cache_control(no_cache=True)
@condition(etag_func=lambda request: sha256(_script(request).encode()).hexdigest()[:24])
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_script(request), content_type="text/javascript; charset=utf-8")
