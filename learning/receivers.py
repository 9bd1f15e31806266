"""A player's puzzles as a whole: carried over from a guest, exported, and erased."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested, guest_claimed
from learning.models import Go
from learning.services.answering import carry_over, may_be_seen


@receiver(guest_claimed)
def carry_puzzles_over(guest: Player, player: Player, **kwargs: Any) -> None:
    carry_over(guest, player)


@receiver(export_requested)
def export_puzzles(player: Player, **kwargs: Any) -> dict[str, Any]:
    return {"puzzles": map(_record, player.puzzle_goes.select_related("puzzle").order_by("pk").iterator())}


@receiver(erasure_requested)
def erase_puzzles(player: Player, **kwargs: Any) -> None:
    player.puzzle_goes.all().delete()
    player.own_puzzles.all().delete()


def _record(go: Go) -> dict[str, Any]:
    puzzle = go.puzzle
    record = {
        "id": puzzle.pk,
        "game": puzzle.game,
        "own": puzzle.owner_id is not None,
        "position": puzzle.question["position"] if may_be_seen(puzzle) else None,
        "answered_at": go.answered_at,
    }
    return record | ({"move": go.move, "right": go.right, "rating": round(go.rating)} if go.number else {})
