"""What happens to attempts when something happens to their player."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested, guest_claimed
from games.services import history


@receiver(guest_claimed)
def carry_attempts_over(guest: Player, player: Player, **kwargs: Any) -> None:
    history.carry_over(guest, player)


@receiver(export_requested)
def export_attempts(player: Player, **kwargs: Any) -> dict[str, Any]:
    return history.export(player)


@receiver(erasure_requested)
def erase_attempts(player: Player, **kwargs: Any) -> None:
    history.erase(player)
