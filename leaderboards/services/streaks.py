"""Runs of days with a daily won. The days are the site's, so no device's clock or zone has a say."""

from dataclasses import dataclass
from datetime import date

from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from games.models import Status
from games.services.dailies import ONE_DAY, day_in_play
from leaderboards.models import Decision, Verdict


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0
    won_today: bool = False


def streak_of(player: Player | None) -> Streak:
    won = set(player.results.filter(won=True).values_list("day", flat=True).distinct()) if player else set()
    if not player or not won:
        return Streak()
    # A voided or excused day is stepped over, unless it was won.
    decisions = Decision.objects.standing(Verdict.VOID, Verdict.EXCUSE)
    excused = set(decisions.values_list(Coalesce("day", "daily__day"), flat=True))
    current_day = day_in_play()
    excused |= _still_winnable(player, current_day, won)
    run = best = 0
    expected = min(won)
    for day in sorted(won | excused):
        if day < expected or day > current_day:
            continue
        run = (run if day == expected else 0) + (day in won)
        best, expected = max(best, run), day + ONE_DAY
    return Streak(run, best, current_day in won)


def _still_winnable(player: Player, current_day: date, won: set[date]) -> set[date]:
    """Today breaks no streak, and nor does yesterday while a game of it is still in play."""
    yesterday = current_day - ONE_DAY
    in_play = player.attempts.filter(ranked=True, status=Status.PLAYING, closes_at__gt=timezone.now())
    if yesterday not in won and in_play.filter(daily__day=yesterday).exists():
        return {yesterday, current_day}
    return {current_day}
