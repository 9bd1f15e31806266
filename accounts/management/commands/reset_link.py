from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.links import reset_path
from accounts.models import Player
from accounts.services.invitations import let_back_in


class Command(BaseCommand):
    help = "Prints a one-time link by which a player chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--remove-second-factors", action="store_true", help="passkeys and authenticator codes")

    def handle(self, name: str, remove_second_factors: bool, **options: Any) -> None:
        player = Player.objects.named(name)
        if player is None:
            raise CommandError(f"Nobody is named {name!r}.")
        let_back_in(player, remove_second_factors=remove_second_factors)
        self.stdout.write(settings.KABALE_SITE_URL + reset_path(player))
