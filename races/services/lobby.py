"""Gathering for a race."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import Player
from games.services.dailies import offered_games
from kabale.refusals import RefusalError
from leaderboards.leagues.services import league_for
from races.models import Phase, Race
from races.services.finding import Seat, race_for, seat_of, seats_of
from races.topics import announce_race, announce_with_league

MIN_RACERS = 2
MAX_RACERS = 16
# Long enough to send the link from another app.
HOST_IS_AWAY_AFTER = timedelta(minutes=2)


@transaction.atomic
def open_lobby(player: Player, game: str, league_id: UUID | str | None = None) -> Race:
    if game not in offered_games():
        raise RefusalError(
            422, "invalid", _("Choose one of the site’s games: %(games)s.") % {"games": ", ".join(offered_games())}
        )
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
    if player is None or not last.racers.filter(player=player).exists():
        raise RefusalError(403, "not_a_racer", _("Only those who took part can ask for a rematch."))
    if last.phase != Phase.OVER:
        raise RefusalError(409, "not_over", _("The race is not over yet."))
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
    race.racers.create(player=player, alias=_alias_for(player, seats) if player.is_guest else "")
    announce_with_league(race)


def _alias_for(guest: Player, seats: list[Seat]) -> str:
    """A guest keeps the name that the others know from the last race."""
    taken = [seat.name for seat in seats if seat.name]
    earlier = guest.racers.values_list("alias", flat=True).last()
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
    return f"{secrets.choice(adjectives.split(','))} {secrets.choice(free or animals.split(','))}"
