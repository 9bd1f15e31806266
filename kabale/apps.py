from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class KabaleConfig(AppConfig):
    name = "kabale"

    def ready(self) -> None:
        autodiscover_modules("receivers")  # connects every app's signal receivers
