"""Boards and seasons as the API, the sockets and the pages give them."""

from dataclasses import asdict
from typing import Any

from django.core.cache import cache

from accounts.models import Player
from games.engine.score import Score
from games.models import Daily
from games.replies import show_score
from leaderboards.scoring import ALL_CARDS, key_of, score_of
from leaderboards.services.awarding import is_void
from leaderboards.services.boards import Leaderboard, RankedRow, Standing
from leaderboards.services.seasons import Season, SeasonRow

PAGE = 50
MAX_PAGE = 200
MAX_OFFSET = 1_000_000_000
BRIEF_CROWD, BRIEF_SECONDS = 20, 20


def show_board(board: Leaderboard, player: Player | None = None, offset: int = 0, limit: int = PAGE) -> dict[str, Any]:
    daily, closed = board.daily, board.daily.closed
    standing, voided, house = board.standing_of(player), is_void(daily), show_house(daily)
    names = board.members_playing() if board.audience.league_id else None
    return {
        "game": daily.game,
        "day": daily.day,
        "closed": closed,
        "voided": voided,
        "total": board.counts.total,
        "won": sum(board.counts.wins_by_moves.values()),
        "playing": board.playing_now() if names is None else len(names),
        "playing_names": names,
        "par": daily.par,
        "histogram": board.histogram,
        "me": standing and _show_standing(standing, house, closed) | ({"points": None} if voided else {}),
        "house": house,
        "entries": [_show_row(ranked, closed) for ranked in board.page(offset, limit)],
    }


def show_brief_board(board: Leaderboard, limit: int) -> dict[str, Any]:
    """The top and two counts. A crowd's counts never stand still, so they are renewed only now and then."""
    key = f"counts:{board.daily.commitment}:{board.audience.pool}:{board.audience.league_id}"
    counts = cache.get(key)
    if counts is None:
        counts = {"total": board.counts.total, "playing": board.playing_now()}
        if sum(counts.values()) >= BRIEF_CROWD:
            cache.set(key, counts, BRIEF_SECONDS)
    rows = [_show_row(ranked, closed=False) for ranked in board.page(0, limit)]
    return {**counts, "house": show_house(board.daily), "entries": rows}


def show_house(daily: Daily) -> list[dict[str, Any]]:
    """Best first. No account can have a name with brackets in it."""
    return [
        {"player": f"{game.role.title()} (computer)", "role": game.role, "net": game.score.net, **asdict(game.score)}
        for game in sorted(daily.house_games, key=lambda game: key_of(game.score))
    ]


def in_order(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """People's and house players' rows as one list. Those that tie stay as they were given."""
    return sorted(rows, key=key_of_row)


def key_of_row(row: dict[str, Any]) -> int:
    return key_of(Score(row["cards_up"], row["helps"], row["moves"]))


def show_season(season: Season, player: Player | None = None, offset: int = 0, limit: int = PAGE) -> dict[str, Any]:
    own = season.row_of(player)
    return {
        "game": season.game,
        "period": season.period.name,
        "closed": season.closed,
        "total": season.total,
        "me": own and _show_season_row(own, season),
        "entries": [_show_season_row(row, season) for row in season.page(offset, limit)],
    }


def _show_standing(standing: Standing, house: list[dict[str, Any]], closed: bool) -> dict[str, Any]:
    return _show_row(standing.me, closed) | {
        "listed": standing.listed,
        "hidden": standing.hidden,
        "set_aside": standing.set_aside,
        "points": standing.points,
        "beat": [row["role"] for row in house if key_of_row(row) > standing.me.row.key],
        "percentile": standing.percentile,
        "above": [_show_row(ranked, closed) for ranked in standing.above],
        "below": [_show_row(ranked, closed) for ranked in standing.below],
    }


def _show_row(ranked: RankedRow, closed: bool) -> dict[str, Any]:
    row, score = ranked.row, score_of(ranked.row.key)
    shown: dict[str, Any] = {"rank": ranked.rank, "player": row.name, **show_score(score, row.time_ms)}
    # Left out where they do not apply, since every byte of a row goes to every watcher.
    if score.cards_up == ALL_CARDS and score.helps:
        shown["helped"] = True
    if row.name and not row.has_profile:
        shown["private"] = True
    if closed:
        shown["replay"] = row.attempt_id
    return shown


def _show_season_row(row: SeasonRow, season: Season) -> dict[str, Any]:
    """One who has left the public boards keeps the place without the name, so that nobody else's rank changes."""
    named = row.on_public_boards or season.audience.league_id
    shown = {"rank": row.rank, "player": row.name if named else None, "points": row.points, "days": row.days}
    return shown | {"private": True} if row.name and not (named and row.has_profile) else shown
