"""What the competition holds about one player: for their export, and when they leave."""

from typing import Any

from accounts.models import Player
from kabale.live import announce
from leaderboards.models import Pool
from leaderboards.services.results import keep_closed_lines
from leaderboards.services.streaks import streak_of
from leaderboards.topics import NAMES


def export(player: Player) -> dict[str, Any]:
    streak = streak_of(player)
    results = player.results.select_related("daily").order_by("day", "daily__game")
    totals = player.season_totals.order_by("period", "game", "pool")
    return {
        "streak": {"current": streak.current, "best": streak.best},
        "results": (
            {
                "attempt": str(result.pk),
                "game": result.daily.game,
                "day": result.day.isoformat(),
                "net": result.score.net,
                "cards_up": result.score.cards_up,
                "helps": result.score.helps,
                "moves": result.score.moves,
                "time_ms": result.time_ms,
                "listed_on": result.get_listing_display(),
                "hidden": result.hidden,
            }
            for result in results.iterator(100)
        ),
        "seasons": (
            {"period": line.period, "game": line.game, "among": Pool(line.pool).name.lower(), "points": line.points}
            for line in totals.iterator()
        ),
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


def erase(player: Player) -> None:
    """Closed boards keep their lines, nameless. Staff's decisions stand, since ranks rest on them, without words."""
    keep_closed_lines(player)
    player.decisions.update(old_name="", new_name="", reason="")
    announce(NAMES)
