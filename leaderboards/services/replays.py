"""Other players' games, which open when their day closes."""

from typing import Any
from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from games.engine.moves import Move, read_log
from games.engine.playthrough import legal_part
from games.models import Daily
from games.secrecy import may_show, reveal
from games.solvers.house import HouseGame
from kabale.refusals import not_found, or_404, uuid_or_404
from leaderboards.leagues.services import leagues_of
from leaderboards.models import Listing, Result
from leaderboards.services.boards import Leaderboard
from leaderboards.services.tallies import PUBLIC


def replayable(viewer: Player | None, attempt_id: UUID | str) -> Result:
    """A row of a closed board that the viewer can see. Anything else is 404."""
    visible = Q(listing__in=PUBLIC, hidden=False)
    if viewer:
        visible |= Q(player=viewer)
        visible |= Q(listing=Listing.LEAGUES, hidden=False, player__memberships__league__in=leagues_of(viewer))
    results = Result.objects.filter(visible).select_related("attempt__daily", "daily", "player")
    result = results.filter(pk=uuid_or_404(attempt_id)).first()
    if result is None or not may_show(result.daily):
        raise not_found()
    return result


def house_game(daily: Daily, role: str) -> HouseGame:
    """Until the day has closed it is 404."""
    return or_404(next((game for game in daily.house_games if game.role == role and may_show(daily)), None))


def best_known(daily: Daily) -> list[Move]:
    """The win with the fewest moves: the one that vouched for the deal, or the board's winner's if it is shorter."""
    deal, logs = reveal(daily), [read_log(daily.solution)]
    for ranked in Leaderboard(daily).page(0, 1):
        logs.append(Result.objects.select_related("attempt").get(pk=ranked.row.attempt_id).attempt.entries)
    games = [legal_part(deal, log)[1] for log in logs]
    return list(min(games, key=lambda game: (not game.won, game.score().moves)).standing)


def as_file(result: Result) -> dict[str, Any]:
    """The deal with the log, as `kabale verify` reads it."""
    attempt = result.attempt
    return _revealed(result.daily) | {
        "id": attempt.pk,
        "player": result.player.username,
        "moves": attempt.legal_entries,
        "tips": [{"at": at, "ms": ms} for at, ms in attempt.tips],
        "arrivals": [{"ms": ms, "entries": count} for ms, count in attempt.appends],
    }


def solution_file(daily: Daily) -> dict[str, Any]:
    """The deal with its best known solution. Until the day has closed it is 404."""
    return _revealed(daily) | {"id": f"{daily.game}-{daily.day}", "moves": best_known(daily)}


def _revealed(daily: Daily) -> dict[str, Any]:
    return reveal(daily).to_json() | {"day": daily.day, "seed": daily.seed, "commitment": daily.commitment}
