"""What the clock does to a tournament. Each step follows from its rows, so it is safe to repeat and to be cut off."""

import threading
from collections import Counter
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.dispatch import Signal
from django.utils import timezone

from games.models import Attempt, Status
from games.services.playing import as_of_now
from kabale.sweeps import skip_on_error
from leaderboards.scoring import points_for
from races import services as races
from races.models import Phase, Race, Racer, Tournament
from races.replies import ranks
from races.tournaments.services import announce_tournament, coming, seat

STOCKED_AHEAD = timedelta(hours=1)
DEALT_AHEAD = timedelta(seconds=10)  # so that every table has loaded when the cards are shown
PAUSE = timedelta(seconds=30)
WAIT_FOR_ANYBODY = timedelta(minutes=5)
TOO_LATE = timedelta(hours=1)  # for a round, when no worker has run
WEEK = timedelta(days=7)

# tournament. Inside the transaction that deals its first round, and the one that scores its last.
tournament_started = Signal()
tournament_ended = Signal()

_stocking = threading.Lock()


def stock() -> None:
    """Finds the deals of the tournaments that start soon. A search can take seconds, so a round never waits for one."""
    if not _stocking.acquire(blocking=False):  # or slow searches could take every thread of the worker
        return
    try:
        while tournament := _most_in_need():
            game = tournament.games[len(tournament.deals)]
            deal = races.fresh_deal(game)
            with transaction.atomic():
                stored = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament.pk, ended_at=None)
                if (fresh := stored.first()) and fresh.deals == tournament.deals:
                    stored.update(deals=[*fresh.deals, deal.to_json()])
    finally:
        _stocking.release()


def _most_in_need() -> Tournament | None:
    soon = Tournament.objects.filter(ended_at=None, starts_at__lte=timezone.now() + STOCKED_AHEAD)
    lacking = [tournament for tournament in soon if len(tournament.deals) < len(tournament.games)]
    return min(lacking, key=lambda tournament: tournament.starts_at + PAUSE * len(tournament.deals), default=None)


def keep_time() -> None:
    now = timezone.now()
    under_way = coming(Tournament.objects.filter(starts_at__lte=now + DEALT_AHEAD)).values("pk")
    unscored = Race.objects.filter(
        tournament__in=under_way.filter(next_round_at=None), round=F("tournament__rounds_dealt")
    )
    over = unscored.filter(Q(ended_at__isnull=False) | Q(closes_at__lte=now))
    for race_id, tournament_id in over.values_list("pk", "tournament"):
        with skip_on_error(f"race {race_id}"):
            _close_attempts(race_id)
        with skip_on_error(f"tournament {tournament_id}"):
            _score(tournament_id, race_id)
    for tournament_id in under_way.filter(next_round_at__lte=now + DEALT_AHEAD).values_list("pk", flat=True):
        with skip_on_error(f"tournament {tournament_id}"):
            _begin_round(tournament_id)


def _locked(tournament_id: UUID) -> Tournament | None:
    return Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id, ended_at=None).first()


def _begin_round(tournament_id: UUID) -> None:
    tournament, now = _locked(tournament_id), timezone.now()
    if tournament is None or tournament.next_round_at is None or tournament.next_round_at > now + DEALT_AHEAD:
        return
    present = tournament.entrants.filter(has_left=False, player__isnull=False)
    races.hold_players(present.values("player"))
    entrants = list(present.select_related("player"))
    if now >= tournament.next_round_at + (TOO_LATE if entrants else WAIT_FOR_ANYBODY):
        _end(tournament)
    elif entrants and len(tournament.deals) > tournament.rounds_dealt:
        starts_at = max(tournament.next_round_at, now + races.COUNTDOWN)
        race = tournament.rounds.create(
            round=tournament.rounds_dealt + 1,
            game=tournament.games[tournament.rounds_dealt],
            league_id=tournament.league_id,
            starts_at=starts_at,
            closes_at=starts_at + timedelta(minutes=tournament.minutes),
        )
        tournament.rounds_dealt, tournament.next_round_at = tournament.rounds_dealt + 1, None
        tournament.save(update_fields=["rounds_dealt", "next_round_at"])
        seat(tournament, race, entrants)
        if race.round == 1:
            _plan_next_week(tournament)
            tournament_started.send(Tournament, tournament=tournament)
        announce_tournament(tournament)


def _close_attempts(race_id: UUID) -> None:
    """So that no move which is on its way changes a rank after the points are given."""
    playing = Attempt.objects.filter(racer__race=race_id, status=Status.PLAYING).order_by("pk")
    for attempt in playing.select_for_update(no_key=True, of=["self"]):
        as_of_now(attempt)


def _score(tournament_id: UUID, race_id: UUID) -> None:
    tournament = _locked(tournament_id)
    race, seats = races.race_and_seats(race_id)
    if not tournament or tournament.next_round_at or race.round != tournament.rounds_dealt or race.phase != Phase.OVER:
        return
    scored = [Racer(pk=seat.id, points=points) for seat, points in zip(seats, points_of(seats), strict=True)]
    Racer.objects.bulk_update(scored, ["points"])
    if tournament.rounds_dealt == len(tournament.games):
        _end(tournament)
    else:
        tournament.next_round_at = timezone.now() + PAUSE
        tournament.save(update_fields=["next_round_at"])
        announce_tournament(tournament)


def points_of(seats: list[races.Seat]) -> list[int]:
    """As for a daily. One who never touched the cards, or whose win is set aside, gets none and takes no place."""
    field = [seat for seat in seats if seat.time_ms and not seat.set_aside]
    placed = dict(zip(field, ranks(field), strict=True))
    level = Counter(placed.values())
    return [
        points_for(seat.cards_up or 0, rank - 1, level[rank], len(field)) if (rank := placed.get(seat)) else 0
        for seat in seats
    ]


def _end(tournament: Tournament) -> None:
    tournament.ended_at, tournament.next_round_at, tournament.deals = timezone.now(), None, []
    tournament.save(update_fields=["ended_at", "next_round_at", "deals"])
    if tournament.rounds_dealt:
        tournament_ended.send(Tournament, tournament=tournament)
    else:
        _plan_next_week(tournament)
    announce_tournament(tournament)


def _plan_next_week(last: Tournament) -> None:
    if last.weekly:
        starts_at = _next_week(last.starts_at)
        same = ("name", "planner_id", "league_id", "listed", "games", "minutes", "weekly", "series")
        Tournament.objects.create(
            starts_at=starts_at, next_round_at=starts_at, **{name: getattr(last, name) for name in same}
        )


def _next_week(moment: datetime) -> datetime:
    """At the same time on the site's clock, also when summer time begins or ends."""
    local = timezone.localtime(moment, timezone.get_default_timezone()) + WEEK
    while local <= timezone.now():
        local += WEEK
    return local


def sweep() -> None:
    """A league keeps those that were played. The rest go when a race would."""
    old = Tournament.objects.filter(ended_at__lt=timezone.now() - races.RACE_IS_KEPT)
    old.filter(Q(league=None) | Q(rounds_dealt=0)).delete()
