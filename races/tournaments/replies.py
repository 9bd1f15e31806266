"""A tournament as its players and watchers may see it: the table of points, and which round is on."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.db.models import F, Sum

from accounts.models import Player
from leaderboards.scoring import shared_ranks
from races.models import Entrant, Phase, Race, Racer, Tournament
from races.replies import iso

PODIUM = 3


class Line(NamedTuple):
    rank: int
    player_id: int | None
    name: str | None  # None for an account that has been deleted
    guest: bool
    bot: bool
    has_left: bool
    points: int
    by_round: list[int | None]  # None for a round that was not played or is not scored


@dataclass(frozen=True, slots=True)
class TournamentView:
    """A tournament at one moment."""

    tournament: Tournament
    rounds: list[Race]  # that have been dealt
    begun: Race | None  # the latest whose cards have been shown
    lines: list[Line]
    attempts: dict[tuple[UUID, int], UUID]  # by round and player
    seated: set[int]  # the players in the last of `rounds`

    @property
    def status(self) -> Literal["waiting", "running", "over"]:
        return "over" if self.tournament.ended_at else "running" if self.begun else "waiting"

    @property
    def race(self) -> Race | None:
        """The round that is about to begin, is on, or is waiting for its points."""
        is_between = self.tournament.ended_at or self.tournament.next_round_at
        return self.rounds[-1] if self.rounds and not is_between else None

    @property
    def next_round_at(self) -> datetime | None:
        return self.race.starts_at if self.race and self.race != self.begun else self.tournament.next_round_at

    @property
    def podium(self) -> list[Line]:
        return [line for line in self.lines if line.rank <= PODIUM and line.points]

    def line_of(self, player: Player | None) -> Line | None:
        return next((line for line in self.lines if player and line.player_id == player.pk), None)

    def attempt_of(self, line: Line | None, race: Race) -> UUID | None:
        return self.attempts.get((race.pk, line.player_id)) if line and line.player_id else None

    def shared(self) -> dict[str, Any]:
        tournament = self.tournament
        return {
            "id": str(tournament.pk),
            "name": tournament.name,
            "league": tournament.league_id and str(tournament.league_id),
            "games": tournament.games,
            "minutes": tournament.minutes,
            "weekly": tournament.weekly,
            "starts_at": iso(tournament.starts_at),
            "status": self.status,
            "round": self.begun and self.begun.round,
            "next_round_at": iso(self.next_round_at),
            "races": [str(race.pk) for race in self.rounds],
            "players": [{"player": line.name, "points": line.points, "rank": line.rank} for line in self.lines],
            "joined": False,
            "seated": False,
            "attempt": None,
        }

    def own_fields(self, line: Line | None) -> dict[str, Any]:
        if line is None or line.player_id is None:
            return {}
        attempt = self.begun and self.attempt_of(line, self.begun)
        return {
            "joined": not line.has_left,
            "seated": line.player_id in self.seated,
            "attempt": attempt and str(attempt),
        }


def view_of(tournament: Tournament) -> TournamentView:
    # A round that was dealt after the tournament's row was read belongs to the next view.
    rounds = list(tournament.rounds.filter(round__lte=tournament.rounds_dealt).order_by("round"))
    begun = next((race for race in reversed(rounds) if race.phase != Phase.COUNTDOWN), None)
    points: dict[int | None, dict[UUID, int | None]] = defaultdict(dict)
    attempts, seated = {}, set()
    seats = Racer.objects.filter(race__in=rounds).values_list("race", "entrant", "points", "player", "attempt")
    for race_id, entrant_id, given, player_id, attempt_id in seats:
        points[entrant_id][race_id] = given
        attempts[race_id, player_id] = attempt_id
        if race_id == rounds[-1].pk:
            seated.add(player_id)
    lines = []
    entrants = tournament.entrants.values_list(
        "pk", "player", "alias", "player__username", "player__is_bot", "has_left"
    )
    for pk, player_id, alias, name, is_bot, has_left in entrants:
        by_round = [points[pk].get(race.pk) for race in rounds]
        lines.append(
            Line(
                0, player_id, alias or name, bool(alias), bool(is_bot), has_left, sum(filter(None, by_round)), by_round
            )
        )
    lines.sort(key=lambda line: -line.points)
    ranked = [
        line._replace(rank=rank) for line, rank in zip(lines, shared_ranks(line.points for line in lines), strict=True)
    ]
    return TournamentView(tournament, rounds, begun, ranked, attempts, seated)


def with_winners(tournaments: list[Tournament]) -> list[tuple[Tournament, list[str | None]]]:
    """Each with the names of those who have the most points."""
    entrants = Entrant.objects.filter(tournament__in=tournaments).annotate(points=Sum("racers__points"))
    rows = entrants.filter(points__gt=0).order_by(F("points").desc(), "pk")
    most: dict[UUID, int] = {}
    winners = defaultdict(list)
    for tournament_id, points, alias, name in rows.values_list("tournament", "points", "alias", "player__username"):
        if points == most.setdefault(tournament_id, points):
            winners[tournament_id].append(alias or name)
    return [(tournament, winners[tournament.pk]) for tournament in tournaments]
