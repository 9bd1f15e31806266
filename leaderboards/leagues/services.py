"""Who is in a league, and every write to one, each in one transaction."""

import re
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Daily
from games.services.dailies import featured_among, offered_games
from kabale.refusals import RefusalError, or_404, uuid_or_404
from leaderboards.leagues.models import DEAL_OF_THE_DAY, League, Membership, new_invite
from leaderboards.leagues.names import checked_name

MAX_MEMBERS = 500
MAX_LEAGUES_A_PLAYER = 50

# league_id. Inside the transaction in which somebody joined or left, or the league changed or was dissolved.
members_changed = Signal()

# The code alone, or at the end of its link.
_INVITE = re.compile(r"(?:^|/)([0-9a-f]{24})/?$")


def league_for(player: Player | None, league_id: UUID | str, *, lock: bool = False) -> League:
    """The league, for a member. Anybody else gets the 404 of a league that does not exist."""
    league_id, player = uuid_or_404(league_id), or_404(player)
    if lock:
        # Apart from the query below, which must see what the last holder of the lock did to the members.
        League.objects.select_for_update().filter(pk=league_id).first()
    return or_404(leagues_of(player).filter(pk=league_id).first())


def leagues_of(player: Player) -> QuerySet[League]:
    return League.objects.filter(pk__in=player.memberships.values("league")).order_by("name", "created_at")


def member_ids(league_id: UUID | str) -> list[int]:
    return list(Membership.objects.filter(league_id=league_id).values_list("player", flat=True))


def members_of(league: League) -> list[Player]:
    """In the order in which they joined."""
    return list(Player.objects.filter(memberships__league=league).order_by("memberships__joined_at", "pk"))


def games_of(league: League) -> list[str]:
    """Of a league that does not play the deal of the day. If the site has dropped all its games, it plays the rest."""
    return [game for game in offered_games() if game in league.games.split()] or offered_games()


def played_by(league: League, dailies: Sequence[Daily]) -> list[Daily]:
    """Those of one day's dailies that the league plays."""
    if league.plays_featured:
        return [featured_among(dailies)]
    return [daily for daily in dailies if plays(league, daily)]


def plays(league: League, daily: Daily) -> bool:
    return daily.featured if league.plays_featured else daily.game in games_of(league)


def was_removed(player: Player | None, league_id: UUID) -> bool:
    if player is None:
        return False
    return player.removals.filter(league=league_id).exists() or _is_turned_away(player, league_id)


def _is_turned_away(player: Player, league_id: UUID) -> bool:
    return player.leagues_turned_away_from.filter(pk=league_id).exists()


def removed() -> RefusalError:
    return RefusalError(
        404, "not_found", _("The owner has removed you from this league. To come back, ask for a new link.")
    )


def invited_to(player: Player | None, invite: str, *, lock: bool = False) -> League:
    code = _INVITE.search(invite.strip().lower())
    leagues = League.objects.select_for_update() if lock else League.objects.all()
    league = leagues.filter(invite=code[1]).first() if code else None
    if league is None:
        raise RefusalError(404, "not_found", _("This invitation does not work. Ask for a new link."))
    if player and _is_turned_away(player, league.pk):
        raise removed()
    return league


def require_account(player: Player | None) -> Player:
    if player is None or player.is_guest:
        raise RefusalError(401, "sign_in", _("Leagues are for players with an account. Sign up or sign in first."))
    return player


@transaction.atomic
def join(player: Player | None, invite: str) -> League:
    """Joining again changes nothing."""
    player = require_account(player)
    league = invited_to(player, invite, lock=True)
    members = member_ids(league.pk)
    if player.pk in members:
        return league
    if len(members) >= MAX_MEMBERS:
        raise RefusalError(409, "league_full", _("A league has room for %(most)d members.") % {"most": MAX_MEMBERS})
    admit(player, league)
    return league


def admit(player: Player, league: League) -> None:
    if player.memberships.count() >= MAX_LEAGUES_A_PLAYER:
        message = _("You can be in %(most)d leagues. Leave one first.") % {"most": MAX_LEAGUES_A_PLAYER}
        raise RefusalError(409, "too_many_leagues", message)
    league.memberships.create(player=player)
    league.removals.filter(player=player).delete()
    members_changed.send(League, league_id=league.pk)


@transaction.atomic
def leave(player: Player | None, league_id: UUID | str) -> None:
    """An owner's league passes to its oldest member, and goes with its last."""
    league = league_for(player, league_id, lock=True)
    league.memberships.filter(player=player).delete()
    members_changed.send(League, league_id=league.pk)
    heir = league.memberships.order_by("joined_at", "pk").first()
    if heir is None:
        league.delete()
    elif player and league.owner_id == player.pk:
        league.owner_id = heir.player_id
        league.save(update_fields=["owner"])


# Founding a league, and what only its owner may do.


@transaction.atomic
def found(player: Player | None, name: str) -> League:
    player = require_account(player)
    league = League.objects.create(name=_checked_name(name), owner=player)
    admit(player, league)
    return league


@transaction.atomic
def rename(player: Player | None, league_id: UUID | str, name: str) -> League:
    league = owned_league(player, league_id)
    league.name = _checked_name(name)
    league.save(update_fields=["name"])
    members_changed.send(League, league_id=league.pk)
    return league


@transaction.atomic
def choose_games(player: Player | None, league_id: UUID | str, games: str | Sequence[str]) -> League:
    """`games` is the deal of the day, or slugs. They count from the day in play."""
    league, offered = owned_league(player, league_id), offered_games()
    if games == DEAL_OF_THE_DAY:
        league.games = DEAL_OF_THE_DAY
    elif isinstance(games, str) or not games or not set(games) <= set(offered):
        raise RefusalError(422, "invalid", _("Choose the deal of the day, or at least one of the site’s games."))
    else:
        league.games = " ".join(game for game in offered if game in games)
    league.save(update_fields=["games"])
    members_changed.send(League, league_id=league.pk)
    return league


@transaction.atomic
def renew_invite(player: Player | None, league_id: UUID | str) -> League:
    league = owned_league(player, league_id)
    league.invite = new_invite()
    league.save(update_fields=["invite"])
    league.turned_away.clear()
    members_changed.send(League, league_id=league.pk)
    return league


@transaction.atomic
def remove_member(player: Player | None, league_id: UUID | str, name: str) -> League:
    league = owned_league(player, league_id)
    member = _member_named(league, name)
    if member == player:
        raise RefusalError(422, "invalid", _("You cannot remove yourself, but you can leave the league."))
    league.memberships.filter(player=member).delete()
    league.turned_away.add(member)
    league.removals.create(player=member, league_name=league.name)
    members_changed.send(League, league_id=league.pk)
    return league


@transaction.atomic
def hand_over(player: Player | None, league_id: UUID | str, name: str) -> League:
    league = owned_league(player, league_id)
    league.owner = _member_named(league, name)
    league.save(update_fields=["owner"])
    members_changed.send(League, league_id=league.pk)
    return league


def owned_league(player: Player | None, league_id: UUID | str, *, lock: bool = True) -> League:
    league = league_for(player, league_id, lock=lock)
    if player is None or league.owner_id != player.pk:
        raise RefusalError(403, "not_owner", _("Only the league’s owner can do that."))
    return league


def _member_named(league: League, name: str) -> Player:
    member = Player.objects.named(name)
    if member is None or not league.memberships.filter(player=member).exists():
        raise RefusalError(422, "no_such_member", _("Nobody of that name is in the league."))
    return member


def _checked_name(text: str) -> str:
    return checked_name(
        text,
        too_long=_("A league’s name can have at most %(most)d characters."),
        invisible=_("A league’s name cannot hold invisible characters."),
        missing=_("Give the league a name."),
    )
