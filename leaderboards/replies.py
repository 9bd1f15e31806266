"""Boards and seasons as the API, the sockets and the pages give them."""

from typing import Any

from accounts.models import Player
from leaderboards.scoring.order import ALL_CARDS, score_of
from leaderboards.services.awarding import is_void
from leaderboards.services.boards import NEIGHBOURS, Board, Line, Standing
from leaderboards.services.seasons import Season, SeasonLine

PAGE = 50
MAX_PAGE = 200
MAX_OFFSET = 1_000_000_000


def show_board(
    board: Board, player: Player | None = None, offset: int = 0, limit: int = PAGE, neighbours: int = NEIGHBOURS
) -> dict[str, Any]:
    daily, closed = board.daily, board.daily.closed
    standing = board.standing_of(player, neighbours)
    names = board.members_playing() if board.field.league_id else None
    return {
        "game": daily.game,
        "day": daily.day,
        "closed": closed,
        "voided": is_void(daily),
        "total": board.counts.total,
        "won": sum(board.counts.wins_by_moves.values()),
        "playing": board.playing_now() if names is None else len(names),
        "playing_names": names,
        "par": daily.par,
        "histogram": board.histogram,
        "me": standing and _show_standing(standing, closed),
        "entries": [_show_line(line, closed) for line in board.page(offset, limit)],
    }


def show_season(season: Season, player: Player | None = None, offset: int = 0, limit: int = PAGE) -> dict[str, Any]:
    own = season.line_of(player)
    return {
        "game": season.game,
        "period": season.period.name,
        "closed": season.closed,
        "total": season.total,
        "me": own and _show_season_line(own, season),
        "entries": [_show_season_line(line, season) for line in season.page(offset, limit)],
    }


def _show_standing(standing: Standing, closed: bool) -> dict[str, Any]:
    return _show_line(standing.line, closed) | {
        "listed": standing.listed,
        "hidden": standing.hidden,
        "percentile": standing.percentile,
        "above": [_show_line(line, closed) for line in standing.above],
        "below": [_show_line(line, closed) for line in standing.below],
    }


def _show_line(line: Line, closed: bool) -> dict[str, Any]:
    row, score = line.row, score_of(line.row.key)
    shown: dict[str, Any] = {
        "rank": line.rank,
        "player": row.name,
        "net": score.net,
        "cards_up": score.cards_up,
        "helps": score.helps,
        "moves": score.moves,
        "time_ms": row.time_ms,
    }
    # Left out where they do not apply, since every byte of a line goes to every watcher.
    if score.cards_up == ALL_CARDS and score.helps:
        shown["helped"] = True
    if row.name and not row.has_profile:
        shown["private"] = True
    if closed:
        shown["replay"] = row.attempt_id
    return shown


def _show_season_line(line: SeasonLine, season: Season) -> dict[str, Any]:
    """One who has left the public boards keeps the place without the name, so that nobody else's rank changes."""
    named = line.on_public_boards or season.field.league_id
    shown = {"rank": line.rank, "player": line.name if named else None, "points": line.points, "days": line.days}
    return shown | {"private": True} if line.name and not (named and line.has_profile) else shown
