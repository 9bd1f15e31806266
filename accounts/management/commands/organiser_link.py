from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from accounts.services.invitations import invite


class Command(BaseCommand):
    help = "Prints a one-time link that creates an organiser."

    def handle(self, **options: Any) -> None:
        self.stdout.write(settings.KABALE_SITE_URL + invite("", 1, for_organiser=True))
