from django.http import HttpRequest, JsonResponse
from django.views.decorators.gzip import gzip_page
from ninja import Router
from ninja.decorators import decorate_view

from accounts.visitors import current_player
from games.api.schemas import PracticeDealsOut
from games.replies import show_practice_deals
from kabale.api import REFUSALS
from kabale.throttle import throttle

router = Router()


@router.get("", response={200: PracticeDealsOut, **REFUSALS})
@decorate_view(gzip_page)
def get_practice_deals(request: HttpRequest) -> JsonResponse:
    """Some practice deals of each game and level, chosen anew each time, to play without a connection."""
    player = current_player(request)
    throttle(request, "review", player.pk if player else None)
    return JsonResponse({"deals": show_practice_deals()})
