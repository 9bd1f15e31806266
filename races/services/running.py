"""The start and the end of a race. In between, its attempts are ordinary attempts."""

import secrets
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.moves import RESIGN
from games.models import Attempt, Status
from games.services.closing import close_now
from games.services.playing import OutOfStepError, append
from games.services.starting import start_race
from games.solvers.vouching import find_deal
from kabale.refusals import RefusalError
from kabale.solver_pool import run_solver
from races.models import Phase, Race, Racer
from races.services.finding import race_for, seats_of
from races.services.lobby import MIN_RACERS, require_host
from races.topics import announce_race, announce_with_league

COUNTDOWN = timedelta(seconds=5)
TIME_LIMIT = timedelta(minutes=15)
LOBBY_IS_KEPT = timedelta(hours=24)
# Less than a guest is kept, so that no row goes missing from the standings.
RACE_IS_KEPT = timedelta(days=60)


def start(player: Player | None, race_id: UUID | str) -> Race:
    """Deals, and begins the countdown. Starting again changes nothing."""
    race = race_for(player, race_id)
    if not _may_start(player, race):
        return race
    host = player.pk if player else None
    # The search can take seconds, so it holds no lock, and all is checked again after it.
    deal = run_solver(find_deal, race.game, None, secrets.token_bytes(32), game=race.game, player=host).deal
    with transaction.atomic():
        race = race_for(player, race_id, lock=True)
        # A guest who is signing in this instant is dealt in either before that or after it.
        list(Player.objects.select_for_update(no_key=True).filter(pk__in=race.racers.values("player")).order_by("pk"))
        if not _may_start(player, race):
            return race
        race.starts_at = timezone.now() + COUNTDOWN
        race.closes_at = race.starts_at + TIME_LIMIT
        race.save(update_fields=["starts_at", "closes_at"])
        racers = list(race.racers.select_related("player"))
        for racer in racers:
            assert racer.player, "a seat in a lobby has a player"
            racer.attempt = start_race(racer.player, deal, race.starts_at, race.closes_at)
        Racer.objects.bulk_update(racers, ["attempt"])
        announce_with_league(race)
    return race


def note_finish(attempt: Attempt) -> None:
    """Ends the race with its last attempt. It runs in the transaction that ends one."""
    # Of two who finish at once, the second to get the lock sees that both have.
    race = Race.objects.select_for_update().filter(pk__in=Racer.objects.filter(attempt=attempt).values("race")).first()
    if race is None:  # it went with its league
        return
    attempts = Attempt.objects.filter(racer__race=race)
    if race.ended_at is None and not attempts.filter(status=Status.PLAYING).exists():
        race.ended_at = attempts.aggregate(last=Max("ended_at"))["last"]
        race.save(update_fields=["ended_at"])
        close_now(attempts.values_list("pk", flat=True))
        announce_with_league(race)
    else:
        announce_race(race.pk)


def resign(attempt: Attempt) -> None:
    """For a racer who can no longer play, so that the others need not wait."""
    while not attempt.over:
        try:
            attempt = append(attempt, len(attempt.entries), [RESIGN])
        except OutOfStepError as error:
            attempt = error.attempt


def sweep() -> None:
    """Removes old lobbies and old races. The attempts stay their players'."""
    now = timezone.now()
    Race.objects.filter(
        Q(starts_at=None, created_at__lt=now - LOBBY_IS_KEPT) | Q(created_at__lt=now - RACE_IS_KEPT)
    ).delete()


def _may_start(player: Player | None, race: Race) -> bool:
    seats = seats_of(race.pk)
    require_host(player, seats)
    if race.phase == Phase.LOBBY and len(seats) < MIN_RACERS:
        raise RefusalError(409, "too_few", _("It takes two to race. Send the link to somebody."))
    return race.phase == Phase.LOBBY
