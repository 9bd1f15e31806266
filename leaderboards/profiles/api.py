from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from ninja import Router, Schema

from accounts.visitors import current_player
from games.services.dailies import day_in_play
from games.services.playing import own_attempt
from kabale.api import REFUSALS
from kabale.refusals import RefusalError
from leaderboards.profiles import records
from leaderboards.profiles.sharing import share_text, token_for
from leaderboards.services.days import streak_of

router = Router(tags=["profiles"])

CALENDAR_DAYS = 366


class ProfileOut(Schema):
    player: str
    bot: bool
    streak: int
    best_streak: int
    games: list[records.ProfileGame]
    days: list[records.ProfileDay]
    wins: list[records.ProfileWin]


class ShareOut(Schema):
    text: str
    url: str


@router.get("/players/{name}", response={200: ProfileOut, **REFUSALS})
def get_profile(request: HttpRequest, name: str) -> dict[str, Any]:
    """`days` covers the last year, and `wins` are the latest. A private profile is 404 to others."""
    owner = records.profile_owner(name, current_player(request))
    streak, today = streak_of(owner), day_in_play()
    return {
        "player": owner.username,
        "bot": owner.is_bot,
        "streak": streak.current,
        "best_streak": streak.best,
        "games": records.game_records(owner),
        "days": records.day_records(owner, today - timedelta(days=CALENDAR_DAYS - 1), today),
        "wins": records.latest_wins(owner),
    }


@router.get("/attempts/{attempt_id}/share", response={200: ShareOut, **REFUSALS})
def share_result(request: HttpRequest, attempt_id: str) -> dict[str, str]:
    """A finished game as a text without spoilers, and a link that anybody can open."""
    player = current_player(request)
    attempt = own_attempt(player, attempt_id)
    if not attempt.over:
        raise RefusalError(409, "not_over", _("A game can be shared once it is over."))
    link = reverse("result", args=[get_language(), token_for(attempt.pk)])
    return {"text": share_text(attempt), "url": request.build_absolute_uri(link)}
