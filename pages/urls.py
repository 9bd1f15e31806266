from django.contrib.sitemaps.views import sitemap
from django.urls import path, register_converter
from django.utils.translation import pgettext_lazy
from django.views.generic import RedirectView, TemplateView

from games.engine.score import HELP_COST, Score
from kabale.js_catalog import catalog
from leaderboards.views import day
from pages.addresses import GameAddress, GameAddressInAnyLanguage
from pages.discovery import BoardsSitemap, PagesSitemap, favicon, manifest, robots
from pages.ending import ending
from pages.fair_play import fair_play
from pages.languages import switch_language
from pages.league import league_history, league_page
from pages.my_games import my_games
from pages.offline import kept_page, service_worker
from pages.own_deal import own_deal
from pages.play import play

register_converter(GameAddress, "game_address")
register_converter(GameAddressInAnyLanguage, "foreign_game_address")

EXAMPLES = [Score(52, 0, 68), Score(52, 0, 74), Score(40, 0, 55), Score(52, 5, 66)]
ranking = TemplateView.as_view(
    template_name="pages/ranking.html", extra_context={"help_cost": HELP_COST, "examples": EXAMPLES}
)

urlpatterns = [
    path("", play, name="front"),
    path("my-games/", my_games, name="my-games"),
    path("leagues/<uuid:league_id>/", league_page, name="league"),
    path("leagues/<uuid:league_id>/history/", league_history, name="league-history"),
    path("messages/<slug:language>.js", catalog, name="messages"),
    path("language/<slug:language>/", switch_language, name="language"),
    path("manifest/<slug:language>.webmanifest", manifest, name="manifest"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": PagesSitemap, "boards": BoardsSitemap}}, name="sitemap"),
    path("service-worker.js", service_worker, name="service-worker"),
    path("robots.txt", robots, name="robots"),
    path("favicon.ico", favicon, name="favicon"),
]

# These stand under /en/ and /da/.
in_each_language = [
    path("", play, name="front-in-language"),
    path(pgettext_lazy("address", "games/"), day, name="games"),
    path(pgettext_lazy("address", "fair-play/"), fair_play, name="fair-play"),
    path("offline/", kept_page, name="kept-page"),
    path("offline/<slug:game>/", kept_page, name="kept-table"),
    path("ending/", ending, name="ending"),
    path(pgettext_lazy("address", "own-deal/"), own_deal, name="own-deal"),
    path("<game_address:game>/", play, name="play"),
    # So that /fan/ leads a Danish browser, by way of /da/fan/, to /da/viften/.
    path("<foreign_game_address:game>/", RedirectView.as_view(pattern_name="play", permanent=True, query_string=True)),
    path(pgettext_lazy("address", "ranking/"), ranking, name="ranking"),
]
