from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.links import reset_path
from accounts.models import Player


class Command(BaseCommand):
    help = "Prints a one-time link by which a player chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, name: str, **options: Any) -> None:
        player = Player.objects.named(name)
        if player is None:
            raise CommandError(f"Nobody is named {name!r}.")
        self.stdout.write(settings.KABALE_SITE_URL + reset_path(player))
