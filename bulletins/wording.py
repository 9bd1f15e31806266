"""What a league's chat is told, as lines of plain text in the active language."""

from datetime import date
from itertools import groupby
from operator import attrgetter

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bulletins.models import Event, Post
from bulletins.webhooks import as_text
from games.engine.catalog import GAMES
from games.wording import say
from leaderboards.leagues.models import League
from leaderboards.scoring import week_of
from leaderboards.services.league_results import closed_results_of, titles_of
from races.models import Tournament
from races.tournaments.replies import view_of

# Teams takes the shortest message, of 1,000 characters.
MOST_ROWS = 10


def words_of(post: Post) -> tuple[list[str], str]:
    """Its lines, which are none if there is nothing to say, and the path that it links to."""
    league = post.league
    path = league.get_absolute_url()
    if post.event == Event.DAY:
        lines = _day(league, date.fromisoformat(post.subject))
    elif post.event == Event.WEEK:
        lines = _week(league, date.fromisoformat(post.subject))
    elif post.event == Event.TRIAL:
        lines = [_("Results from %(league)s will be posted here.") % {"league": as_text(league.name)}]
    else:
        tournament = league.tournaments.get(pk=post.subject)
        lines, path = (_start if post.event == Event.START else _podium)(tournament), tournament.get_absolute_url()
    return lines, path


def _day(league: League, day: date) -> list[str]:
    results = [line for line in closed_results_of(league, day, day) if line.points is not None]
    boards = [(game, list(board)) for game, board in groupby(results, attrgetter("game"))]
    lines = []
    for game, board in boards:
        lines.append(say(GAMES[game].name))
        lines += [_row(line.rank, line.player, line.points or 0) for line in board[: MOST_ROWS // len(boards)]]
    heading = _("%(league)s: results for %(day)s") % {
        "league": as_text(league.name),
        "day": date_format(day, "MONTH_DAY_FORMAT"),
    }
    return [heading, *lines] if lines else []


def _week(league: League, monday: date) -> list[str]:
    week = week_of(monday)
    title = next((title for title in titles_of(league, since=monday) if title.week == week), None)
    if title is None:
        return []
    heading = ngettext(
        "%(league)s: the champion of week %(week)s", "%(league)s: the champions of week %(week)s", len(title.names)
    )
    rows = [_row(1, name, title.points) for name in title.names[:MOST_ROWS]]
    return [heading % {"league": as_text(league.name), "week": monday.isocalendar().week}, *rows]


def _start(tournament: Tournament) -> list[str]:
    if tournament.ended_at:
        return []
    late = [_("If you come late, you play from the next round.")] if len(tournament.games) > 1 else []
    return [_("%(tournament)s is starting now.") % {"tournament": as_text(tournament.name)}, *late]


def _podium(tournament: Tournament) -> list[str]:
    rows = [_row(line.rank, line.name, line.points) for line in view_of(tournament).podium[:MOST_ROWS]]
    return [_("%(tournament)s: the podium") % {"tournament": as_text(tournament.name)}, *rows] if rows else []


def _row(rank: int, name: str | None, points: int) -> str:
    text = ngettext("%(points)s point", "%(points)s points", points) % {"points": points}
    shown = as_text(name or _("Deleted player"))
    return f"{rank} · {shown} · {text}"
