from django.http import HttpRequest, JsonResponse
from ninja import Router

from accounts.visitors import current_player
from games.api.schemas import Day, RevealedDaily, TodayOut
from games.replies import show_daily, show_today
from games.services.dailies import opened_daily
from kabale.api import REFUSALS

router = Router()


@router.get("", response={200: TodayOut, **REFUSALS})
def get_today(request: HttpRequest) -> JsonResponse:
    """Today's deals and my unfinished dailies. It shows no card and starts no clock."""
    return JsonResponse(show_today(current_player(request)))


@router.get("/{game}/{day}", response={200: RevealedDaily, **REFUSALS})
def get_daily(request: HttpRequest, game: str, day: Day) -> JsonResponse:
    """A day's commitment and, once it has closed, its seed, deal and solution."""
    return JsonResponse(show_daily(opened_daily(game, day)))
