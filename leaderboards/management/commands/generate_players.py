from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from leaderboards.demo import fill

MOST_PLAYERS, MOST_DAYS = 100_000, 1_000


class Command(BaseCommand):
    help = "Fills a development site with players named “Generated 001” and so on, and with their games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=300, help="default: %(default)s")
        parser.add_argument("--days", type=int, default=14, help="before today (default: %(default)s)")
        parser.add_argument("--password", help="lets you sign in as any of them; without it nobody can")
        parser.add_argument("--seed", type=int, default=1, help="of their choices (default: %(default)s)")

    def handle(self, *args: Any, players: int, days: int, password: str | None, seed: int, **options: Any) -> None:
        if settings.PRODUCTION:
            raise CommandError("This is a production site. Generated players would take real players' places.")
        if not (1 <= players <= MOST_PLAYERS and 0 <= days <= MOST_DAYS):
            raise CommandError(f"Give from 1 to {MOST_PLAYERS:,} players, and from 0 to {MOST_DAYS:,} days.")
        for day in fill(players, days, password, seed):
            self.stdout.write(f"Filled {day}.")
        self.stdout.write(f"Generated players on the site: {players}.")
