"""What happens to leagues when something happens to a member."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested
from leaderboards.leagues import services


@receiver(export_requested)
def export_leagues(player: Player, **kwargs: Any) -> dict[str, Any]:
    leagues = [
        {
            "id": str(member.league_id),
            "name": member.league.name,
            "owner": member.league.owner_id == player.pk,
            "joined_at": member.joined_at.isoformat(),
        }
        for member in player.memberships.select_related("league").order_by("joined_at")
    ]
    return {"leagues": leagues, "removed_from_leagues": list(player.removals.values_list("league_name", flat=True))}


@receiver(erasure_requested)
def leave_leagues(player: Player, **kwargs: Any) -> None:
    for league_id in sorted(player.memberships.values_list("league", flat=True)):
        services.leave(player, league_id)
    player.leagues_turned_away_from.clear()
    player.removals.all().delete()
