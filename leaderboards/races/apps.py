from importlib import import_module

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "leaderboards.races"

    def ready(self) -> None:
        import_module(f"{self.name}.receivers")
