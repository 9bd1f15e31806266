from django.http import HttpRequest
from ninja import Router

from accounts.visitors import current_player, introduce

router = Router(tags=["leaderboards"])


@router.get("/me")
def get_me(request: HttpRequest) -> dict[str, object]:
    introduce(request)
    player = current_player(request)
    return {"player": player.username if player else None}
