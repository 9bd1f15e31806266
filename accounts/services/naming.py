"""Taking and changing names. Everything else refers to the player's row, so history follows a name."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import NameChange, Player, RemovedName, digest_of
from accounts.names import clean_name, name_key
from accounts.signals import player_changed
from kabale.refusals import RefusalError

MONTH = timedelta(days=30)


def taken() -> ValidationError:
    return ValidationError(_("That name, or one that looks just like it, is taken."), "taken")


def available_name(typed: str, player: Player | None = None) -> str:
    """The name as it is stored, if `player` or a newcomer may have it. Otherwise a `ValidationError`.

    A name that was given up stays its owner's for a month, so that nobody can pose as them.
    One that staff took away stays out of use.
    """
    name = clean_name(typed)
    key, own = name_key(name), player.pk if player else 0
    held = Q(staff__isnull=False) | (Q(changed_at__gt=timezone.now() - MONTH) & ~Q(player=own))
    if (
        Player.objects.filter(name_key=key).exclude(pk=own).exists()
        or NameChange.objects.filter(held, old_key=key, undone_at=None).exists()
        or RemovedName.objects.filter(digest=digest_of(key)).exists()
    ):
        raise taken()
    return name


def next_rename_at(player: Player) -> datetime | None:
    """When the player may change name again, or None if they may now."""
    changes = player.name_changes.filter(staff=None, changed_at__gt=timezone.now() - MONTH)
    latest = changes.order_by("changed_at").last()
    return latest.changed_at + MONTH if latest else None


@transaction.atomic
def rename(player: Player, typed: str, *, staff: Player | None = None) -> NameChange:
    """With `staff` it skips the monthly limit, and does not use up the player's own change."""
    old_name = _locked_name(player)
    if staff is None and (moment := next_rename_at(player)):
        message = _("A name can be changed once a month. You can change yours again on %(day)s.")
        raise RefusalError(409, "too_soon", message % {"day": date_format(timezone.localtime(moment))})
    try:
        name = available_name(typed, player)
    except ValidationError as error:
        raise RefusalError(422, "invalid", error.messages[0]) from None
    if name == old_name:
        raise RefusalError(422, "invalid", _("That is the name already."))
    _store(player, name, by_staff=staff is not None)
    return player.name_changes.create(old_name=old_name, old_key=name_key(old_name), new_name=name, staff=staff)


@transaction.atomic
def undo_rename(change: NameChange) -> None:
    if _locked_name(change.player) != change.new_name or change.undone_at:
        raise RefusalError(409, "renamed_since", _("The name has been changed again since then."))
    _store(change.player, change.old_name, by_staff=True)
    change.undone_at = timezone.now()
    change.save(update_fields=["undone_at"])


def accept_name(player: Player) -> None:
    """The player has seen the name that staff gave them."""
    Player.objects.filter(pk=player.pk).update(former_name_key=None)


def keep_removed_names(player: Player) -> None:
    """For an account that is being erased, whose changes of name go with it."""
    keys = player.name_changes.filter(staff__isnull=False, undone_at=None).values_list("old_key", flat=True)
    RemovedName.objects.bulk_create([RemovedName(digest=digest_of(key)) for key in keys], ignore_conflicts=True)


def _locked_name(player: Player) -> str:
    name = Player.objects.select_for_update(no_key=True).get(pk=player.pk).username
    if name is None:
        raise RefusalError(409, "no_name", _("A guest or a deleted account has no name to change."))
    return name


def _store(player: Player, name: str, *, by_staff: bool) -> None:
    player.refresh_from_db()
    key, goes_by = name_key(name), player.former_name_key or player.name_key
    former = goes_by if by_staff and goes_by != key else None
    try:
        with transaction.atomic():
            Player.objects.filter(pk=player.pk).update(username=name, name_key=key, former_name_key=former)
    except IntegrityError:
        raise RefusalError(422, "invalid", taken().messages[0]) from None
    player.refresh_from_db()
    player_changed.send(Player, player=player)
