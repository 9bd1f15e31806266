"""The pages that have an address in each language, under /en/ and /da/."""

from django.urls import path, register_converter
from django.utils.translation import pgettext_lazy
from django.views.generic import RedirectView, TemplateView

from games.pages.addresses import GameAddress, GameAddressInAnyLanguage
from games.pages.guides import game_list
from games.pages.own_deal import own_deal
from pages.play import play

register_converter(GameAddress, "game_address")
register_converter(GameAddressInAnyLanguage, "foreign_game_address")

urlpatterns = [
    path("", play, name="front-in-language"),
    path(pgettext_lazy("address", "games/"), game_list, name="games"),
    path(pgettext_lazy("address", "own-deal/"), own_deal, name="own-deal"),
    path("<game_address:game>/", play, name="play"),
    # So that /fan/ leads a Danish browser, by way of /da/fan/, to /da/viften/.
    path("<foreign_game_address:game>/", RedirectView.as_view(pattern_name="play", permanent=True, query_string=True)),
    path(
        pgettext_lazy("address", "ranking/"), TemplateView.as_view(template_name="games/ranking.html"), name="ranking"
    ),
]
