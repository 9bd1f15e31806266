"""The pages that have an address in each language, under /en/ and /da/."""

from django.urls import path, register_converter
from django.utils.translation import pgettext_lazy
from django.views.generic import TemplateView

from games.pages.addresses import GameAddressConverter
from games.views.play import play

register_converter(GameAddressConverter, "game_address")

urlpatterns = [
    path(pgettext_lazy("address", "games/"), TemplateView.as_view(template_name="base.html"), name="games"),
    path(pgettext_lazy("address", "ranking/"), TemplateView.as_view(template_name="base.html"), name="ranking"),
    path(pgettext_lazy("address", "own-deal/"), TemplateView.as_view(template_name="base.html"), name="own-deal"),
    path("<game_address:game>/", play, name="play"),
]
