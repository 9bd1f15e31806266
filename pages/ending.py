"""The result at the end of a game: how it went, where it stands, and what to play next."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import current_player
from games.models import Attempt, Daily, Mode
from games.outcomes import Outcome
from games.services.dailies import todays_dailies
from games.services.playing import own_attempt
from kabale.refusals import not_found
from leaderboards.leagues.services import leagues_of, plays
from leaderboards.replies import key_of_row, show_board
from leaderboards.services.boards import Leaderboard, home_audience, league_audience
from leaderboards.services.days import states_of, streak_after, yesterday_of
from leaderboards.templatetags.board_parts import house_name


@require_safe
@never_cache
def ending(request: HttpRequest) -> HttpResponse:
    """A part of the play page, for the table to put in."""
    attempt = own_attempt(current_player(request), request.GET.get("attempt", ""))
    if not attempt.over or attempt.mode == Mode.RACE:
        raise not_found()
    return render(request, "pages/ending.html", {"ending": ending_of(attempt)})


def ending_of(attempt: Attempt) -> dict[str, Any]:
    player = attempt.player
    deals = states_of(todays_dailies(), player)
    others = [deal for deal in deals if not (attempt.ranked and deal.daily.pk == attempt.daily_id)]
    shown = {
        "attempt": attempt,
        "outcome": Outcome(attempt),
        "deals": sorted(others, key=lambda deal: (bool(deal.result), not deal.in_play, not deal.daily.featured)),
        "done": sum(bool(deal.result) for deal in deals),
        "all": len(deals),
        "left_ms": (deals[0].daily.ends_at - timezone.now()) // timedelta(milliseconds=1),
    }
    if not (attempt.ranked and attempt.daily):
        return shown
    is_todays, streak = attempt.daily.day == deals[0].daily.day, streak_after(attempt)
    return shown | {
        **_standing(attempt.daily, player),
        "streak": streak,
        "streak_grew": streak and player.results.filter(day=attempt.daily.day, won=True).count() == 1,
        "yesterday": yesterday_of(player, attempt.daily.day) if is_todays else None,
    }


def _standing(daily: Daily, player: Player) -> dict[str, Any]:
    board = show_board(Leaderboard(daily, home_audience(player)), player, limit=1)
    me = board["me"]
    if not me or me["hidden"] or me["set_aside"]:
        return {"me": me}
    return {
        "me": me,
        "field": board["total"] + (not me["listed"]),
        "league": _league_place(daily, player),
        "against_the_house": _against_the_house(me, board["house"]),
    }


def _league_place(daily: Daily, player: Player) -> dict[str, Any] | None:
    """In the first of the player's leagues that plays this deal."""
    league = next((league for league in leagues_of(player) if plays(league, daily)), None)
    standing = league and Leaderboard(daily, league_audience(league.pk)).standing_of(player)
    return {"name": league.name, "rank": standing.me.rank} if league and standing and standing.listed else None


def _against_the_house(me: dict[str, Any], house: list[dict[str, Any]]) -> str:
    def names(roles: list[str]) -> dict[str, str]:
        return {"names": str(get_text_list([house_name(role) for role in roles], _("and")))}

    beat, tied = me["beat"], [row["role"] for row in house if key_of_row(row) == key_of_row(me)]
    if house and len(beat) == len(house):
        return _("You beat all three computer players.")
    beaten = ngettext("You beat the computer player %(names)s.", "You beat the computer players %(names)s.", len(beat))
    said = [beaten % names(beat) if beat else "", _("You tied with %(names)s.") % names(tied) if tied else ""]
    return " ".join(filter(None, said))
