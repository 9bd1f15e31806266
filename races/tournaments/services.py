"""Finding a tournament, planning one, and coming and going. Each write is one transaction."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine.deal import Deal
from kabale.live import announce
from kabale.refusals import RefusalError, or_404, uuid_or_404
from leaderboards.leagues.names import checked_name
from leaderboards.leagues.services import league_for, owned_league
from leaderboards.topics import league_topic
from races import services as races
from races.models import Entrant, Phase, Race, Racer, Tournament

SEATS = 200
MOST_ROUNDS = 7
MOST_MINUTES = 30
MOST_PLANNED = 20  # by one player, and not yet over
FURTHEST_AHEAD = timedelta(days=366)
CLOCK_SLACK = timedelta(minutes=1)


def tournament_for(player: Player | None, tournament_id: UUID | str, *, lock: bool = False) -> Tournament:
    """Anybody with the link may see a tournament, but a league's is 404 outside the league."""
    tournaments = Tournament.objects.select_for_update(no_key=True) if lock else Tournament.objects.defer("deals")
    tournament = or_404(tournaments.filter(pk=uuid_or_404(tournament_id)).first())
    if tournament.league_id:
        league_for(player, tournament.league_id)
    return tournament


def tournaments_of(player: Player | None) -> QuerySet[Tournament]:
    """The organiser's, and those that the player has to do with."""
    wanted = Q(listed=True)
    if player:
        own = Q(planner=player) | Q(pk__in=player.entrants.values("tournament"))
        wanted |= Q(league__in=player.memberships.values("league")) | (own & Q(league=None))
    return Tournament.objects.filter(wanted)


def coming(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Those under way too, the soonest first."""
    return tournaments.filter(ended_at=None).defer("deals").order_by("starts_at")


def played(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """The latest first."""
    return tournaments.filter(ended_at__isnull=False, rounds_dealt__gt=0).order_by("-starts_at")


def tournament_topic(tournament_id: UUID) -> str:
    return f"tournament.{tournament_id}"


def announce_tournament(tournament: Tournament) -> None:
    announce(tournament_topic(tournament.pk), *([league_topic(tournament.league_id)] if tournament.league_id else []))


@transaction.atomic
def plan(
    player: Player | None,
    *,
    name: str,
    games: Sequence[str],
    starts_at: datetime,
    minutes: int,
    league: UUID | str | None = None,
    weekly: bool = False,
) -> Tournament:
    """The planner has no place in it until they join."""
    if player is None or player.is_guest:
        raise RefusalError(401, "sign_in", _("It takes an account to plan a tournament. Sign up or sign in first."))
    owned = owned_league(player, league) if league else None
    _check_plan(games, starts_at, minutes)
    if coming(player.tournaments.all()).count() >= MOST_PLANNED:
        message = _("You can have %(most)d tournaments planned. Cancel one first.") % {"most": MOST_PLANNED}
        raise RefusalError(409, "too_many_tournaments", message)
    tournament = player.tournaments.create(
        name=_checked_name(name),
        league=owned,
        listed=player.is_staff and owned is None,
        games=list(games),
        minutes=minutes,
        weekly=weekly,
        starts_at=starts_at,
        next_round_at=starts_at,
    )
    announce_tournament(tournament)
    return tournament


def _check_plan(games: Sequence[str], starts_at: datetime, minutes: int) -> None:
    now = timezone.now()
    if not 1 <= len(games) <= MOST_ROUNDS:
        raise RefusalError(422, "invalid", _("A tournament has from 1 to %(most)d rounds.") % {"most": MOST_ROUNDS})
    for game in games:
        races.require_offered(game)
    if not 1 <= minutes <= MOST_MINUTES:
        raise RefusalError(422, "invalid", _("A round can last from 1 to %(most)d minutes.") % {"most": MOST_MINUTES})
    if not now - CLOCK_SLACK <= starts_at <= now + FURTHEST_AHEAD:
        raise RefusalError(422, "invalid", _("Choose a time between now and a year from now."))


def _checked_name(text: str) -> str:
    return checked_name(
        text,
        too_long=_("A tournament’s name can have at most %(most)d characters."),
        invisible=_("A tournament’s name cannot hold invisible characters."),
        missing=_("Give the tournament a name."),
    )


def may_cancel(player: Player | None, tournament: Tournament) -> bool:
    """A league's is its owner's, whoever that is by now. Staff may cancel any other that they can see."""
    if player and tournament.league:
        return tournament.league.owner_id == player.pk
    return player is not None and (player.pk == tournament.planner_id or player.is_staff)


@transaction.atomic
def cancel(player: Player | None, tournament_id: UUID | str) -> Tournament:
    """A weekly one stops for good."""
    tournament = tournament_for(player, tournament_id, lock=True)
    if not may_cancel(player, tournament):
        raise RefusalError(403, "not_owner", _("Only the one who runs the tournament can cancel it."))
    if tournament.rounds_dealt or tournament.ended_at:
        raise RefusalError(409, "started", _("The tournament has already begun."))
    announce_tournament(tournament)
    tournament.delete()
    return tournament


@transaction.atomic
def join(player: Player, tournament_id: UUID | str) -> Tournament:
    """A latecomer plays from the next round whose cards have not been shown. Joining again changes nothing."""
    tournament = tournament_for(player, tournament_id, lock=True)
    entrant = tournament.entrants.filter(player=player).first()
    if entrant and not entrant.has_left:
        return tournament
    race = tournament.rounds.filter(round=tournament.rounds_dealt).first()
    is_in_time = race is not None and race.phase == Phase.COUNTDOWN
    if tournament.ended_at or (tournament.rounds_dealt == len(tournament.games) and not is_in_time):
        raise RefusalError(409, "over", _("The tournament has no more rounds to join."))
    entrant = entrant or _new_entrant(player, tournament)
    tournament.entrants.filter(pk=entrant.pk).update(has_left=False)
    if race and is_in_time and not race.racers.filter(player=player).exists():
        seat(tournament, race, [entrant])
    announce_tournament(tournament)
    return tournament


def _new_entrant(player: Player, tournament: Tournament) -> Entrant:
    names = [alias or name for alias, name in tournament.entrants.values_list("alias", "player__username")]
    if len(names) >= SEATS:
        raise RefusalError(409, "tournament_full", _("A tournament has room for %(most)d players.") % {"most": SEATS})
    return tournament.entrants.create(player=player, alias=races.alias_for(player, list(filter(None, names))))


def seat(tournament: Tournament, race: Race, entrants: Sequence[Entrant]) -> None:
    """In the round that was dealt last."""
    racers = [Racer(race=race, entrant=entrant, player=entrant.player, alias=entrant.alias) for entrant in entrants]
    races.deal_in(
        race, Racer.objects.bulk_create(racers), Deal.from_json(tournament.deals[tournament.rounds_dealt - 1])
    )


@transaction.atomic
def leave(player: Player | None, tournament_id: UUID | str) -> Tournament:
    tournament = tournament_for(player, tournament_id, lock=True)
    if player and not tournament.ended_at:
        withdraw(tournament.entrants.filter(player=player))
    return tournament


def withdraw(entrants: QuerySet[Entrant]) -> None:
    """One who has had a seat keeps the points so far, and gives up the round in play."""
    for entrant in entrants.select_related("tournament"):
        if last := entrant.racers.select_related("attempt").last():
            Entrant.objects.filter(pk=entrant.pk).update(has_left=True)
            if last.attempt:
                races.resign(last.attempt)
        else:
            entrant.delete()
        announce_tournament(entrant.tournament)
