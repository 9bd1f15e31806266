from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaderboardsConfig(AppConfig):
    name = "leaderboards"
    verbose_name = _("Boards")

    def ready(self) -> None:
        import_module("leaderboards.receivers")
