"""What happens to races when something happens to an attempt, a player or a league."""

from typing import Any
from uuid import UUID

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested, guest_claimed, player_changed
from games.models import Attempt, Mode
from games.signals import attempt_finished, attempt_progressed
from kabale.live import announce
from leaderboards.leagues.services.membership import member_ids
from leaderboards.leagues.signals import members_changed
from races.services import history, running
from races.topics import attempt_topic


@receiver(attempt_progressed)
def show_progress(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.mode == Mode.RACE:
        announce(attempt_topic(attempt.pk))


@receiver(attempt_finished)
def note_finish(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.mode == Mode.RACE:
        running.note_finish(attempt)


@receiver(guest_claimed)
def carry_seats_over(guest: Player, player: Player, **kwargs: Any) -> None:
    history.carry_over(guest, player)


@receiver(player_changed)
def show_new_name(player: Player, **kwargs: Any) -> None:
    history.announce_races_of(player)


@receiver(export_requested)
def export_races(player: Player, **kwargs: Any) -> dict[str, Any]:
    return history.export(player)


@receiver(erasure_requested)
def erase_seats(player: Player, **kwargs: Any) -> None:
    history.erase(player)


@receiver(members_changed)
def withdraw_former_members(league_id: UUID, **kwargs: Any) -> None:
    history.withdraw_outsiders(league_id, member_ids(league_id))
