from importlib import import_module

from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        import_module("config.celery")  # so that every process queues tasks on our broker
