"""Finding a race, gathering for it, its start and its end. Each write is one transaction."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from games.engine.deal import Deal
from games.engine.moves import RESIGN
from games.models import Attempt, Status
from games.secrecy import may_show
from games.services.closing import close_now
from games.services.dailies import offered_games
from games.services.playing import OutOfStepError, append, as_of_now
from games.services.starting import start_race
from games.solvers.vouching import find_deal
from kabale.live import announce
from kabale.prepared import Prepared
from kabale.refusals import RefusalError, not_found, or_404, uuid_or_404
from kabale.solver_pool import run_solver
from kabale.sweeps import skip_on_error
from leaderboards.fair_play import QUICKEST_WIN_MS, too_fast
from leaderboards.leagues.services import league_for
from leaderboards.topics import league_topic
from races.models import Phase, Race, Racer


def race_for(player: Player | None, race_id: UUID | str, *, lock: bool = False) -> Race:
    """Anybody with the link may see a race, but a league's race is 404 outside the league."""
    races = Race.objects.select_for_update() if lock else Race.objects
    race = or_404(races.filter(pk=uuid_or_404(race_id)).first())
    if race.league_id:
        league_for(player, race.league_id)
    return race


def races_of(player: Player) -> QuerySet[Race]:
    still_visible = Q(league=None) | Q(league__in=player.memberships.values("league"))
    return _listed().filter(still_visible, pk__in=player.racers.values("race"))


def open_races(league_id: UUID) -> QuerySet[Race]:
    """A league's races that can be joined or watched."""
    return _listed().filter(_unfinished(), league=league_id)


def rematch_of(race_id: UUID) -> Race | None:
    """One that is over is no rematch any more, and another can be opened."""
    return Race.objects.filter(_unfinished(), rematch_of=race_id).first()


def _unfinished() -> Q:
    return Q(starts_at=None) | Q(ended_at=None, closes_at__gt=timezone.now())


def attempt_to_replay(race: Race, seat_id: int) -> Attempt:
    racer = race.racers.select_related("attempt").filter(pk=seat_id).first()
    if racer and racer.attempt and may_show(racer.attempt):
        return racer.attempt
    if race.phase == Phase.OVER:
        raise not_found()
    raise RefusalError(409, "not_over", _("Replays open when the race is over."))


def _listed() -> QuerySet[Race]:
    """The newest first, each with its `size`. A tournament lists its own rounds."""
    return (
        Race.objects.filter(tournament=None).annotate(size=Count("racers")).filter(size__gt=0).order_by("-created_at")
    )


# A race and who is in it, in one query. It is read after every card that goes up, and reads no card or log.


class Seat(NamedTuple):
    id: int
    alias: str
    seen_at: datetime
    set_aside: bool
    points: int | None
    player_id: int | None
    username: str | None
    is_bot: bool | None
    # The rest are None in the lobby.
    attempt_id: UUID | None
    status: str | None
    cards_up: int | None
    time_ms: int | None
    ended_at: datetime | None

    @property
    def name(self) -> str | None:
        """None for an account that has been deleted."""
        return self.alias or self.username

    @property
    def has_won(self) -> bool:
        return self.status == Status.WON and not self.set_aside


_RACE = tuple(field.attname for field in Race._meta.concrete_fields)
_SEAT = (
    *(f"racers__{name}" for name in ("id", "alias", "seen_at", "set_aside", "points")),
    *(f"racers__player__{name}" for name in ("id", "username", "is_bot")),
    *(f"racers__attempt__{name}" for name in ("id", "status", "cards_up", "time_ms", "ended_at")),
)
_RACE_AND_SEATS = Prepared(lambda pk: Race.objects.filter(pk=pk).values_list(*_SEAT, *_RACE), UUID)


def race_and_seats(race_id: UUID) -> tuple[Race, list[Seat]]:
    """The host's seat comes first."""
    rows = _RACE_AND_SEATS.rows(race_id)
    if not rows:
        raise not_found()
    race = Race.from_db(None, _RACE, rows[0][len(_SEAT) :])
    return race, sorted(Seat._make(row[: len(_SEAT)]) for row in rows if row[0] is not None)


def seats_of(race_id: UUID) -> list[Seat]:
    return race_and_seats(race_id)[1]


def seat_of(player: Player | None, seats: list[Seat]) -> Seat | None:
    return next((seat for seat in seats if player and seat.player_id == player.pk), None)


# Telling a race's sockets that it has changed.


def race_topic(race_id: UUID) -> str:
    return f"race.{race_id}"


def attempt_topic(attempt_id: UUID) -> str:
    """A race's sockets listen to its attempts, so that a move need not look its race up."""
    return f"attempt.{attempt_id}"


def announce_race(race_id: UUID) -> None:
    announce(race_topic(race_id))


def announce_with_league(race: Race) -> None:
    """For what a league's page shows too: a race's size and phase, but not its every move."""
    announce_race(race.pk)
    if race.league_id:
        announce(league_topic(race.league_id))


# Gathering for a race.

MIN_RACERS = 2
MAX_RACERS = 16
# Long enough to send the link from another app.
HOST_IS_AWAY_AFTER = timedelta(minutes=2)


@transaction.atomic
def open_lobby(player: Player, game: str, league_id: UUID | str | None = None) -> Race:
    require_offered(game)
    race = Race.objects.create(game=game, league=league_for(player, league_id) if league_id else None)
    _seat(player, race)
    return race


@transaction.atomic
def join(player: Player, race_id: UUID | str) -> Race:
    """Joining again changes nothing."""
    race = race_for(player, race_id, lock=True)
    _seat(player, race)
    return race


@transaction.atomic
def rematch(player: Player | None, race_id: UUID | str) -> Race:
    """The first to ask opens the lobby, and the others join it. Nobody is dealt in unasked: all would wait for them."""
    last = race_for(player, race_id, lock=True)
    seat = seat_of(player, seats_of(last.pk))
    if last.tournament_id:
        raise RefusalError(409, "in_tournament", _("A tournament’s round has no rematch."))
    if player is None or seat is None:
        raise RefusalError(403, "not_a_racer", _("Only those who took part can ask for a rematch."))
    if last.phase != Phase.OVER and seat.status not in (Status.WON, Status.ENDED):
        raise RefusalError(409, "not_over", _("The race is not over yet."))
    Race.objects.filter(rematch_of=last).exclude(_unfinished()).update(rematch_of=None)
    race, _is_new = Race.objects.select_for_update().get_or_create(
        rematch_of=last, defaults={"game": last.game, "league_id": last.league_id}
    )
    if race.phase == Phase.LOBBY:
        _seat(player, race)
        announce_race(last.pk)
    return race


@transaction.atomic
def leave(player: Player | None, race_id: UUID | str) -> Race:
    """Gives up a seat in the lobby. Once the race has begun, the way out is to resign."""
    race = race_for(player, race_id, lock=True)
    if seat := seat_of(player, seats_of(race.pk)):
        require_lobby(race)
        unseat(race, seat.id)
    return race


@transaction.atomic
def remove(player: Player | None, race_id: UUID | str, seat_id: int) -> Race:
    """The host frees the seat of somebody who has gone, so that the race will not wait for them."""
    race = race_for(player, race_id, lock=True)
    require_host(player, seats_of(race.pk))
    require_lobby(race)
    race.removed.add(*Player.objects.filter(racers__race=race, racers=seat_id))
    unseat(race, seat_id)
    return race


def check_in(player: Player | None, race_id: UUID | str) -> Race:
    """Notes that the player still has the lobby open."""
    race = race_for(player, race_id)
    if player and race.phase == Phase.LOBBY:
        race.racers.filter(player=player).update(seen_at=timezone.now())
        announce_race(race.pk)
    return race


def host_is_away(seats: list[Seat]) -> bool:
    return bool(seats) and timezone.now() - seats[0].seen_at > HOST_IS_AWAY_AFTER


def may_host(seat: Seat | None, seats: list[Seat]) -> bool:
    """A host who just closes the page must not strand the others."""
    return seat is not None and (seat == seats[0] or host_is_away(seats))


def require_host(player: Player | None, seats: list[Seat]) -> None:
    if not may_host(seat_of(player, seats), seats):
        raise RefusalError(403, "not_host", _("Only the host can do that."))


def require_offered(game: str) -> None:
    if game not in offered_games():
        raise RefusalError(
            422, "invalid", _("Choose one of the site’s games: %(games)s.") % {"games": ", ".join(offered_games())}
        )


def require_lobby(race: Race) -> None:
    if race.phase != Phase.LOBBY:
        raise RefusalError(409, "started", _("The race has already begun."))


def unseat(race: Race, seat_id: int) -> None:
    race.racers.filter(pk=seat_id).delete()
    announce_with_league(race)


def _seat(player: Player, race: Race) -> None:
    seats = seats_of(race.pk)
    if seat_of(player, seats):
        return
    require_lobby(race)
    if len(seats) >= MAX_RACERS:
        raise RefusalError(409, "race_full", _("A race has room for %(most)d players.") % {"most": MAX_RACERS})
    race.racers.create(player=player, alias=alias_for(player, [seat.name for seat in seats if seat.name]))
    race.removed.remove(player)
    announce_with_league(race)


def alias_for(player: Player, taken: Collection[str]) -> str:
    """A guest keeps the name that the others know from the last race. An account needs none."""
    if not player.is_guest:
        return ""
    earlier = player.racers.values_list("alias", flat=True).last()
    return earlier if earlier and earlier not in taken else new_alias(taken)


def new_alias(taken: Collection[str]) -> str:
    """A guest's name, in their language. No two in a race share an animal, so they are easy to tell apart."""
    # Translators: single words, between commas. Each adjective must agree with each of the animals.
    adjectives = pgettext("guest names", "Bold,Brave,Bright,Calm,Clever,Eager,Jolly,Keen,Lucky,Nimble,Sly,Swift")
    # Translators: single words, between commas; more of them than a race has seats.
    animals = pgettext(
        "guest names",
        "Badger,Beaver,Crane,Falcon,Fox,Hare,Heron,Lark,Magpie,Marten,Otter,Owl,Puffin,Raven,Seal,Stag,Stork,Swan",
    )
    in_use = {word for name in taken for word in name.split()}
    free = [animal for animal in animals.split(",") if animal not in in_use]
    alias = f"{secrets.choice(adjectives.split(','))} {secrets.choice(free or animals.split(','))}"
    return f"{alias} {len(taken) + 1}" if alias in taken else alias  # in a tournament, the animals run out


# The start and the end. In between, its attempts are ordinary attempts.

COUNTDOWN = timedelta(seconds=5)
TIME_LIMIT = timedelta(minutes=15)
IDLE_LIMIT = timedelta(minutes=2)
LAST_CHANCE = timedelta(seconds=20)  # from the first win, for one who was only thinking
LOBBY_IS_KEPT = timedelta(hours=24)
# Less than a guest is kept, so that no row goes missing from the standings.
RACE_IS_KEPT = timedelta(days=60)


def start(player: Player | None, race_id: UUID | str) -> Race:
    """Deals, and begins the countdown. Starting again changes nothing."""
    race = race_for(player, race_id)
    if not _may_start(player, race):
        return race
    # The search can take seconds, so it holds no lock, and all is checked again after it.
    deal = fresh_deal(race.game, player)
    with transaction.atomic():
        race = race_for(player, race_id, lock=True)
        hold_players(race.racers.values("player"))
        if not _may_start(player, race):
            return race
        race.starts_at = timezone.now() + COUNTDOWN
        race.closes_at = race.starts_at + TIME_LIMIT
        race.save(update_fields=["starts_at", "closes_at"])
        deal_in(race, list(race.racers.select_related("player")), deal)
    return race


def fresh_deal(game: str, host: Player | None = None) -> Deal:
    """One that comes out."""
    return run_solver(find_deal, game, None, secrets.token_bytes(32), game=game, player=host.pk if host else None).deal


def hold_players(ids: QuerySet[Any, Any]) -> None:
    """A guest who is signing in this instant is dealt in either before that or after it."""
    list(Player.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk"))


def deal_in(race: Race, racers: Sequence[Racer], deal: Deal) -> None:
    assert race.starts_at
    assert race.closes_at
    for racer in racers:
        assert racer.player, "a seat has a player until it is dealt in"
        racer.attempt = start_race(racer.player, deal, race.starts_at, race.closes_at)
    Racer.objects.bulk_update(racers, ["attempt"])
    announce_with_league(race)


def note_finish(attempt: Attempt) -> None:
    """Ends the race with its last attempt. It runs in the transaction that ends one."""
    # Of two who finish at once, the second to get the lock sees that both have.
    race = Race.objects.select_for_update().filter(pk__in=Racer.objects.filter(attempt=attempt).values("race")).first()
    if race is None:  # it went with its league
        return
    if race.tournament_id and attempt.status == Status.WON and _is_too_fast(attempt):
        race.racers.filter(attempt=attempt).update(set_aside=True)
    attempts = Attempt.objects.filter(racer__race=race)
    if race.ended_at is None and not attempts.filter(status=Status.PLAYING).exists():
        race.ended_at = attempts.aggregate(last=Max("ended_at"))["last"]
        race.save(update_fields=["ended_at"])
        close_now(attempts.values_list("pk", flat=True))
        announce_with_league(race)
    else:
        announce_race(race.pk)


def _is_too_fast(win: Attempt) -> bool:
    return win.time_ms <= QUICKEST_WIN_MS or too_fast(win.entries, win.appends)


def idle_at(race: Race, seats: Sequence[Seat]) -> datetime | None:
    """When a race that somebody has won will end, unless one of the rest makes a move."""
    wins = [seat.ended_at for seat in seats if seat.has_won and seat.ended_at]
    last_moves = [seat.time_ms or 0 for seat in seats if seat.status == Status.PLAYING]
    if not (wins and last_moves and race.starts_at):
        return None
    return max(min(wins) + LAST_CHANCE, race.starts_at + timedelta(milliseconds=max(last_moves)) + IDLE_LIMIT)


def end_idle_races() -> None:
    """It is safe to repeat, and to run twice at once."""
    won = Race.objects.filter(ended_at=None, closes_at__gt=timezone.now(), racers__attempt__status=Status.WON)
    for race_id in won.values_list("pk", flat=True).distinct():
        if _is_idle(race_id):
            with skip_on_error(f"race {race_id}"):
                _end_if_idle(race_id)


def _is_idle(race_id: UUID) -> bool:
    moment = idle_at(*race_and_seats(race_id))
    return moment is not None and moment <= timezone.now()


def _end_if_idle(race_id: UUID) -> None:
    # The attempts are locked before the race, as a finish locks them. A move that got there first keeps the race on.
    playing = Attempt.objects.filter(racer__race=race_id, status=Status.PLAYING).order_by("pk")
    ids = list(playing.select_for_update(no_key=True, of=["self"]).values_list("pk", flat=True))
    if _is_idle(race_id):
        close_now(ids)
        for attempt in playing:
            as_of_now(attempt)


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
        Q(starts_at=None, created_at__lt=now - LOBBY_IS_KEPT) | Q(created_at__lt=now - RACE_IS_KEPT), tournament=None
    ).delete()


def _may_start(player: Player | None, race: Race) -> bool:
    seats = seats_of(race.pk)
    require_host(player, seats)
    if race.phase == Phase.LOBBY and len(seats) < MIN_RACERS:
        raise RefusalError(409, "too_few", _("It takes two to race. Send the link to somebody."))
    return race.phase == Phase.LOBBY
