"""A race as its players and watchers may see it: who is in it and how many cards are up, never a card or a move."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from games.models import Status
from leaderboards.races.models import Phase, Race, Racer
from leaderboards.races.services.finding import racers_of
from leaderboards.races.services.lobby import host_is_away
from leaderboards.races.standings import ranks

_STATUS = {Phase.LOBBY: "waiting", Phase.COUNTDOWN: "waiting", Phase.RUNNING: "running", Phase.OVER: "over"}


@dataclass(frozen=True, slots=True)
class RaceView:
    """A race at one moment."""

    race: Race
    phase: Phase
    racers: list[Racer]
    shared: dict[str, Any]

    def shown_at(self, seat: Racer | None) -> dict[str, Any]:
        return self.shared | self.own_fields(seat) if seat else self.shared

    def own_fields(self, seat: Racer) -> dict[str, Any]:
        begun = self.phase in (Phase.RUNNING, Phase.OVER)
        return {"seat": seat.pk, "attempt": str(seat.attempt_id) if begun else None}


def view_of(race: Race) -> RaceView:
    # The phase is taken first: one that says "over" must not come with lines from before the end.
    phase = race.phase
    racers = racers_of(race.pk)
    rematch = Race.objects.filter(rematch_of=race).first() if phase == Phase.OVER else None
    shared = {
        "id": str(race.pk),
        "game": race.game,
        "league": race.league_id and str(race.league_id),
        "status": _STATUS[phase],
        "starts_at": _iso(race.starts_at),
        "closes_at": _iso(race.closes_at),
        "host_away": phase == Phase.LOBBY and host_is_away(racers),
        "rematch": rematch and str(rematch.pk),
        "players": _lines(racers, phase),
        "seat": None,
        "attempt": None,
    }
    return RaceView(race, phase, racers, shared)


def _lines(racers: list[Racer], phase: Phase) -> list[dict[str, Any]]:
    """In the order of joining until the race is over, so that no line jumps about, and then by rank."""
    attempts = [racer.attempt for racer in racers if racer.attempt] if phase in (Phase.RUNNING, Phase.OVER) else []
    rank_of = dict(zip(attempts, ranks(attempts), strict=True))
    lines = []
    for racer in racers:
        attempt = racer.attempt if racer.attempt in rank_of else None
        status = attempt.status if attempt else "waiting"
        lines.append(
            {
                "seat": racer.pk,
                "player": racer.name,
                "guest": bool(racer.alias),
                "bot": bool(racer.player and racer.player.is_bot),
                "host": racer is racers[0],
                "status": Status.ENDED if status == Status.PLAYING and phase == Phase.OVER else status,
                "cards_up": attempt.cards_up if attempt else 0,
                "rank": rank_of[attempt] if attempt else None,
                "time_ms": attempt.time_ms if attempt and status == Status.WON else None,
            }
        )
    return sorted(lines, key=lambda line: line["rank"] or 0) if phase == Phase.OVER else lines


def _iso(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None
