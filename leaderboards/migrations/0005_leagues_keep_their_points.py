"""Days that have closed keep the points that they gave in each league, and the weeks get their champions."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Max

AMONG_ACCOUNTS = 1
BEST_DAYS = 5


def keep_points(apps: Any, schema_editor: Any) -> None:
    league_award, champion = (apps.get_model("leaderboards", name) for name in ("LeagueAward", "Champion"))
    closed = apps.get_model("games", "Daily").objects.exclude(settled_at=None)
    last_closed = closed.aggregate(last=Max("day"))["last"]
    for league in apps.get_model("leagues", "League").objects.all():
        members = league.memberships.values("player")
        awards = apps.get_model("leaderboards", "Award").objects.filter(pool=AMONG_ACCOUNTS, player__in=members)
        points = {(daily, player): given for daily, player, given in awards.values_list("daily", "player", "points")}
        results = apps.get_model("leaderboards", "Result").objects.filter(player__in=members, daily__in=closed)
        rows = [
            league_award(
                league=league,
                daily_id=daily,
                player_id=player,
                day=day,
                counts=featured or league.games != "featured",
                among_all=True,
                points=points.get((daily, player)),
            )
            for daily, player, day, featured in results.values_list("daily", "player", "day", "daily__featured")
        ]
        league_award.objects.bulk_create(rows, 500)
        champion.objects.bulk_create(
            champion(league=league, monday=monday, player_id=player, points=total)
            for monday, player, total in champions(rows)
            if league.created_at.date() <= monday + timedelta(days=6) <= last_closed
        )


def champions(rows: list[Any]) -> Iterator[tuple[date, int, int]]:
    weeks: dict[date, dict[int, dict[date, int]]] = defaultdict(lambda: defaultdict(dict))
    for row in rows:
        if row.counts and row.points is not None:
            days = weeks[row.day - timedelta(days=row.day.weekday())][row.player_id]
            days[row.day] = max(row.points, days.get(row.day, 0))
    for monday, players in weeks.items():
        totals = {player: sum(sorted(days.values())[-BEST_DAYS:]) for player, days in players.items()}
        yield from ((monday, player, total) for player, total in totals.items() if total == max(totals.values()))


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0004_leagues_own_points")]

    operations = [migrations.RunPython(keep_points, migrations.RunPython.noop)]
