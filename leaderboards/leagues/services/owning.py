"""Founding a league, and what only its owner may do."""

import unicodedata
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from kabale.refusals import RefusalError
from leaderboards.leagues.models import MAX_NAME_LENGTH, League, new_invite
from leaderboards.leagues.services.membership import admit, league_for, require_account
from leaderboards.leagues.signals import members_changed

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
