from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leaderboards.services.rebuilding import rebuild


class Command(BaseCommand):
    help = (
        "Replays every stored log, works out all scores, boards and seasons again, and prints each difference. "
        "It exits with 1 if there was any. People may go on playing."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="report the differences, and mend none")

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        found = 0
        for difference in rebuild(mend=not check):
            self.stdout.write(difference)
            found += 1
        if found:
            outcome = "Nothing was changed." if check else "What could be mended has been."
            raise CommandError(f"Differences from the logs: {found}. {outcome}")
        self.stdout.write("No difference: the boards and seasons follow from the logs.")
