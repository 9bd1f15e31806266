"""How the competition follows play, players and leagues."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested, player_changed
from games.models import Attempt, Daily
from games.replies import show_score
from games.signals import attempt_finished, attempt_started, attempts_carried_over, daily_closed, daily_reopened
from kabale.background import enqueue
from kabale.live import announce
from leaderboards.leagues.services import members_changed
from leaderboards.models import Pool, Result
from leaderboards.scoring import week_of
from leaderboards.services import awarding, league_points, results
from leaderboards.services.days import streak_of
from leaderboards.tasks import update_seasons
from leaderboards.topics import NAMES, daily_topic, league_topic, player_topic


@receiver(attempt_started)
def show_who_is_playing(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.ranked:
        announce(player_topic(attempt.player_id))


@receiver(attempt_finished)
def enter_result(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.ranked:
        results.enter(attempt)


@receiver(attempts_carried_over)
def carry_results_over(player: Player, attempts: Sequence[Attempt], **kwargs: Any) -> None:
    results.carry_over(player, attempts)


@receiver(post_delete, sender=Result)
def strike_result_off(instance: Result, **kwargs: Any) -> None:
    results.strike_off(instance)


@receiver(daily_closed)
def award_points(daily: Daily, **kwargs: Any) -> None:
    league_points.enrol(daily)
    awarding.mark_stale([daily.pk])
    announce(daily_topic(daily.pk))


@receiver(daily_reopened)
def take_points_back(daily: Daily, **kwargs: Any) -> None:
    results.reopen(daily)
    announce(daily_topic(daily.pk))


@receiver(awarding.days_went_stale)
def queue_seasons(**kwargs: Any) -> None:
    enqueue(update_seasons)


@receiver(player_changed)
def follow_player(player: Player, **kwargs: Any) -> None:
    results.follow_player(player)
    announce(NAMES, player_topic(player.pk))


@receiver(members_changed)
def follow_league(league_id: UUID, **kwargs: Any) -> None:
    announce(league_topic(league_id))


@receiver(export_requested)
def export_results(player: Player, **kwargs: Any) -> dict[str, Any]:
    streak = streak_of(player)
    own = player.results.select_related("daily").order_by("day", "daily__game")
    totals = player.season_totals.order_by("period", "game", "pool")
    in_leagues = player.league_awards.order_by("day", "pk").values_list("league", "daily__game", "day", "points")
    return {
        "streak": {"current": streak.current, "best": streak.best},
        "results": (
            {
                "attempt": str(result.pk),
                "game": result.daily.game,
                "day": result.day.isoformat(),
                **show_score(result.score, result.time_ms),
                "listed_on": result.get_listing_display(),
                "set_aside": result.set_aside or None,
                "hidden": result.hidden,
            }
            for result in own.iterator(100)
        ),
        "seasons": (
            {"period": row.period, "game": row.game, "among": Pool(row.pool).name.lower(), "points": row.points}
            for row in totals.iterator()
        ),
        "league_points": (
            {"league": str(league_id), "game": game, "day": day.isoformat(), "points": points}
            for league_id, game, day, points in in_leagues.iterator()
        ),
        "league_titles": [
            {"league": str(title.league_id), "period": week_of(title.monday).name, "points": title.points}
            for title in player.titles.order_by("monday")
        ],
        "moderation": [
            {
                "decision": decision.verdict,
                "attempt": decision.attempt_id and str(decision.attempt_id),
                "old_name": decision.old_name,
                "new_name": decision.new_name,
                "reason": decision.reason,
                "made_at": decision.made_at.isoformat(),
                "undone_at": decision.undone_at and decision.undone_at.isoformat(),
            }
            for decision in player.decisions.order_by("made_at")
        ],
    }


@receiver(erasure_requested)
def erase_results(player: Player, **kwargs: Any) -> None:
    """Closed boards keep their rows, nameless. Staff's decisions stand, since ranks rest on them, without words."""
    results.fix_listings(player.results.filter(daily__closes_at__lte=timezone.now()))
    player.decisions.update(old_name="", new_name="", reason="")
    announce(NAMES)
