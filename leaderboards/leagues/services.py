"""Who is in a league, and every write to one, each in one transaction."""

import re
import unicodedata
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import Player
from kabale.refusals import RefusalError, or_404, uuid_or_404
from leaderboards.leagues.models import MAX_NAME_LENGTH, League, Membership, new_invite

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


def invited_to(invite: str, *, lock: bool = False) -> League:
    code = _INVITE.search(invite.strip().lower())
    leagues = League.objects.select_for_update() if lock else League.objects.all()
    league = leagues.filter(invite=code[1]).first() if code else None
    if league is None:
        raise _stale_invitation()
    return league


def require_account(player: Player | None) -> Player:
    if player is None or player.is_guest:
        raise RefusalError(401, "sign_in", _("Leagues are for players with an account. Sign up or sign in first."))
    return player


@transaction.atomic
def join(player: Player | None, invite: str) -> League:
    """Joining again changes nothing."""
    player = require_account(player)
    league = invited_to(invite, lock=True)
    members = member_ids(league.pk)
    if player.pk in members:
        return league
    if league.turned_away.contains(player):
        raise _stale_invitation()
    if len(members) >= MAX_MEMBERS:
        raise RefusalError(409, "league_full", _("A league has room for %(most)d members.") % {"most": MAX_MEMBERS})
    admit(player, league)
    return league


def admit(player: Player, league: League) -> None:
    if player.memberships.count() >= MAX_LEAGUES_A_PLAYER:
        message = _("You can be in %(most)d leagues. Leave one first.") % {"most": MAX_LEAGUES_A_PLAYER}
        raise RefusalError(409, "too_many_leagues", message)
    league.memberships.create(player=player)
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


def _stale_invitation() -> RefusalError:
    return RefusalError(404, "not_found", _("This invitation does not work. Ask for a new link."))


# Founding a league, and what only its owner may do.

_EMOJI_JOINER = "\u200d"
# Letters and signs by their category, though they draw nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


@transaction.atomic
def found(player: Player | None, name: str) -> League:
    player = require_account(player)
    league = League.objects.create(name=_checked_name(name), owner=player)
    admit(player, league)
    return league


@transaction.atomic
def rename(player: Player | None, league_id: UUID | str, name: str) -> League:
    league = _owned_league(player, league_id)
    league.name = _checked_name(name)
    league.save(update_fields=["name"])
    return league


@transaction.atomic
def choose_games(player: Player | None, league_id: UUID | str, *, featured_only: bool) -> League:
    league = _owned_league(player, league_id)
    league.featured_only = featured_only
    league.save(update_fields=["featured_only"])
    members_changed.send(League, league_id=league.pk)
    return league


@transaction.atomic
def renew_invite(player: Player | None, league_id: UUID | str) -> League:
    league = _owned_league(player, league_id)
    league.invite = new_invite()
    league.save(update_fields=["invite"])
    league.turned_away.clear()
    return league


@transaction.atomic
def remove_member(player: Player | None, league_id: UUID | str, name: str) -> League:
    league = _owned_league(player, league_id)
    member = _member_named(league, name)
    if member == player:
        raise RefusalError(422, "invalid", _("You cannot remove yourself, but you can leave the league."))
    league.memberships.filter(player=member).delete()
    league.turned_away.add(member)
    members_changed.send(League, league_id=league.pk)
    return league


@transaction.atomic
def hand_over(player: Player | None, league_id: UUID | str, name: str) -> League:
    league = _owned_league(player, league_id)
    league.owner = _member_named(league, name)
    league.save(update_fields=["owner"])
    return league


def _owned_league(player: Player | None, league_id: UUID | str) -> League:
    league = league_for(player, league_id, lock=True)
    if player is None or league.owner_id != player.pk:
        raise RefusalError(403, "not_owner", _("Only the league’s owner can do that."))
    return league


def _member_named(league: League, name: str) -> Player:
    member = Player.objects.named(name)
    if member is None or not league.memberships.filter(player=member).exists():
        raise RefusalError(422, "no_such_member", _("Nobody of that name is in the league."))
    return member


def _checked_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME_LENGTH:
        message = _("A league’s name can have at most %(most)d characters.") % {"most": MAX_NAME_LENGTH}
        raise RefusalError(422, "invalid", message)
    # Unassigned characters pass: they may be emoji that are newer than Python.
    kinds = [unicodedata.category(character) for character in name if character != _EMOJI_JOINER]
    if {"Cc", "Cf", "Cs"}.intersection(kinds) or _BLANKS.intersection(name):
        raise RefusalError(422, "invalid", _("A league’s name cannot hold invisible characters."))
    if all(kind[0] in "MZ" for kind in kinds):
        raise RefusalError(422, "invalid", _("Give the league a name."))
    return name
