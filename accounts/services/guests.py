"""The two ends of a guest: carried over to an account, or swept away."""

from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from accounts.signals import guest_claimed

IDLE_DAYS = 90
_BATCH = 200


def claim_guest(guest_id: UUID, player: Player) -> None:
    try:
        _claim(guest_id, player)
    except IntegrityError:
        # The account started the same daily on another device in that instant. This time its attempt is seen.
        _claim(guest_id, player)


@transaction.atomic
def _claim(guest_id: UUID, player: Player) -> None:
    if guest := Player.objects.select_for_update(no_key=True).filter(guest_id=guest_id).first():
        guest_claimed.send(Player, guest=guest, player=player)
        guest.delete()


def sweep_idle_guests() -> None:
    # `last_seen` may lag by a day.
    idle = Player.objects.filter(guest_id__isnull=False, last_seen__lt=timezone.now() - timedelta(days=IDLE_DAYS + 1))
    while batch := list(idle.values_list("pk", flat=True)[:_BATCH]):
        idle.filter(pk__in=batch).delete()
