from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested, guest_claimed


@receiver(guest_claimed)
def carry_subscriptions_over(guest: Player, player: Player, **kwargs: Any) -> None:
    guest.subscriptions.update(player=player)


@receiver(export_requested)
def export_subscriptions(player: Player, **kwargs: Any) -> dict[str, Any]:
    """Without the address and keys, with which a reader could reach the device."""
    return {"reminders": list(player.subscriptions.values("hour", "zone", "streak", "tournaments", "language"))}


@receiver(erasure_requested)
def erase_subscriptions(player: Player, **kwargs: Any) -> None:
    player.subscriptions.all().delete()
