"""Migrates a scratch site and stocks it with one deal a game for every day, so that no worker has to search."""

import shutil
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.test import override_settings

from tests.support.stack.deals import kept_deal
from tests.support.stack.kept import digest_of, kept


def stock() -> None:
    from games.models import Daily
    from games.services.dailies import offered_games, stored_fields
    from games.services.stocking import DAYS_IN_STOCK
    from games.solvers.week import featured_game
    from kabale.days import times_of, today

    call_command("migrate", verbosity=0)
    _copy_static_files()
    days = [today() + timedelta(days=ahead) for ahead in range(DAYS_IN_STOCK + 2)]
    for game in offered_games():
        fields = stored_fields(kept_deal(game, "stack"))
        featured = {day: game == featured_game(day, offered_games()) for day in days}
        dailies = [Daily(game=game, day=day, featured=featured[day], **fields, **asdict(times_of(day))) for day in days]
        Daily.objects.bulk_create(dailies, ignore_conflicts=True)


def _copy_static_files() -> None:
    """The site itself names a release by its sources, and collects only one that it does not find."""
    from hosting.static import collect

    shared = kept("static", [digest_of("hosting/static.py")], lambda _folder: None)
    with override_settings(STATIC_ROOT=shared / "releases"):
        release = collect()
    shutil.copytree(release, Path(settings.STATIC_ROOT, release.name))


if __name__ == "__main__":
    django.setup()
    stock()
