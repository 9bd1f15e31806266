"""A player's days: how each deal stands, the days that have been, and the streak. The days are the site's."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import Count, Max, Min, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from games.engine.catalog import GAMES
from games.models import Attempt, Daily, Status
from games.outcomes import Outcome
from games.services.dailies import ONE_DAY, day_in_play, offered_games, todays_dailies
from kabale.refusals import not_found
from leaderboards.models import Decision, Result, Verdict
from leaderboards.scoring import Period
from leaderboards.services.boards import Leaderboard, home_audience


@dataclass(frozen=True, slots=True)
class DealState:
    """How a daily stands for one visitor."""

    daily: Daily
    voided: bool
    finished: int  # on its board
    in_play: Attempt | None  # the ranked one
    result: Result | None
    rank: int | None
    listed: bool  # if not, the rank is where the result would stand
    won_unranked: bool

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.result.attempt) if self.result else None


@dataclass(frozen=True, slots=True)
class DayPlace:
    """Where a player's result of a day stands."""

    daily: Daily
    rank: int
    field: int
    listed: bool
    winner: UUID | None  # the best game, once it can be watched


def dailies_of(day: date) -> list[Daily]:
    """In the site's order of games. A day that has not begun, or had no deal, is 404."""
    if day == day_in_play():
        return todays_dailies()
    opened = {daily.game: daily for daily in Daily.objects.filter(day=day, opens_at__lte=timezone.now())}
    if not opened:
        raise not_found()
    return [opened[game] for game in GAMES if game in opened]


def states_of(dailies: list[Daily], player: Player | None) -> list[DealState]:
    voided = set(Decision.objects.standing(Verdict.VOID).filter(daily__in=dailies).values_list("daily", flat=True))
    played = player.results.filter(day=dailies[0].day).select_related("attempt__daily") if player else ()
    results = {own.daily_id: own for own in played}
    telling = Q(ranked=True, status=Status.PLAYING) | Q(ranked=False, status=Status.WON)
    attempts = list(player.attempts.filter(telling, daily__in=dailies)) if player else []
    in_play = {attempt.daily_id: attempt for attempt in attempts if attempt.ranked}
    won_unranked = {attempt.daily_id for attempt in attempts if not attempt.ranked}

    def state(daily: Daily) -> DealState:
        board, result = Leaderboard(daily, home_audience(player)), results.get(daily.pk)
        return DealState(
            daily=daily,
            voided=daily.pk in voided,
            finished=board.counts.total,
            in_play=None if daily.closed else in_play.get(daily.pk),
            result=result,
            rank=board.counts.places_of([result.key])[result.key].rank if result else None,
            listed=result is not None and board.lists(result),
            won_unranked=daily.pk in won_unranked,
        )

    return [state(daily) for daily in dailies]


def yesterday_of(player: Player | None, today: date) -> DayPlace | None:
    """On the deal of the day if the player finished that, or else on their best other deal."""
    if player is None:
        return None
    results = player.results.filter(day=today - ONE_DAY, hidden=False, set_aside="").select_related("daily")
    result = results.order_by("-daily__featured", "key").first()
    if result is None:
        return None
    board = Leaderboard(result.daily, home_audience(player))
    listed, top = board.lists(result), board.page(0, 1) if result.daily.closed else []
    rank = board.counts.places_of([result.key])[result.key].rank
    return DayPlace(
        result.daily, rank, board.counts.total + (not listed), listed, top[0].row.attempt_id if top else None
    )


def late_attempts(player: Player | None) -> list[Attempt]:
    """Yesterday's ranked games that can still be finished."""
    if player is None:
        return []
    return list(_in_play(player).filter(daily__ends_at__lte=timezone.now()).order_by("started_at"))


def _in_play(player: Player) -> QuerySet[Attempt]:
    return player.attempts.filter(ranked=True, status=Status.PLAYING, closes_at__gt=timezone.now())


def first_day() -> date:
    opened = Daily.objects.filter(opens_at__lte=timezone.now())
    return opened.order_by("day").values_list("day", flat=True).first() or day_in_play()


def days_around(day: date, **only: str) -> dict[str, date | None]:
    """The nearest days before and after that have begun and have a deal."""
    opened = Daily.objects.filter(opens_at__lte=timezone.now(), **only)
    return opened.aggregate(day_before=Max("day", filter=Q(day__lt=day)), day_after=Min("day", filter=Q(day__gt=day)))


def day_or_404(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise not_found() from None


def days_dealt(period: Period) -> set[date]:
    begun = Daily.objects.filter(day__range=(period.first, period.last), opens_at__lte=timezone.now())
    return set(begun.filter(game__in=offered_games()).values_list("day", flat=True))


def deals_won(player: Player | None, period: Period) -> dict[date, int]:
    """For each day of which the player has tried a deal, ranked or from the archive: how many came out."""
    if player is None:
        return {}
    tried = player.attempts.filter(daily__day__range=(period.first, period.last)).values_list("daily__day")
    return dict(tried.annotate(won=Count("daily", distinct=True, filter=Q(status=Status.WON))))


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0
    won_today: bool = False


def streak_after(attempt: Attempt) -> int:
    """The streak that a ranked win made on its own day. Any other game makes none."""
    if not (attempt.ranked and attempt.daily and attempt.status == Status.WON):
        return 0
    return streak_of(attempt.player, attempt.daily.day).current


def streak_of(player: Player | None, until: date | None = None) -> Streak:
    """The run of days with a daily won, as it is now or as it was on an earlier day."""
    won = set(player.results.filter(won=True).values_list("day", flat=True).distinct()) if player else set()
    if not player or not won:
        return Streak()
    # A voided or excused day is stepped over, unless it was won.
    decisions = Decision.objects.standing(Verdict.VOID, Verdict.EXCUSE)
    excused = set(decisions.values_list(Coalesce("day", "daily__day"), flat=True))
    current_day = until or day_in_play()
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
    if yesterday not in won and _in_play(player).filter(daily__day=yesterday).exists():
        return {yesterday, current_day}
    return {current_day}
