"""The review page, and logs to step through. The engine works out each frame, so the viewer needs no rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.engine.catalog import GAMES
from games.engine.deal import Deal
from games.engine.moves import RESIGN, Move
from games.engine.playthrough import positions_of
from games.engine.position import Position
from games.secrecy import reveal
from games.services.playing import own_attempt
from games.services.reviews import check_reviewable
from games.wording import say
from kabale.throttle import throttle


@dataclass(frozen=True)
class Track:
    """One log on one deal. The page gets only the cards that the log showed, never the deal."""

    label: str
    deal: Deal
    log: Sequence[Move]

    def frames(self) -> dict[str, Any]:
        entries = [entry for entry in self.log if entry != RESIGN]
        positions = positions_of(self.deal, entries)
        changes = [_change(before, after) for before, after in pairwise(positions)]
        return {"opening": positions[0].to_json(), "entries": entries, "changes": changes}


def _change(before: Position, after: Position) -> dict[str, Any]:
    piles = {name: cards for name, cards in after.piles.items() if cards != before.piles[name]}
    return {"piles": piles, "stock": after.stock, "redeals": after.redeals}


@require_safe
@never_cache
def review(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempt = own_attempt(current_player(request), attempt_id)
    check_reviewable(attempt)
    throttle(request, "review", attempt.player_id)
    track = Track(_("Your game"), reveal(attempt, only_to=attempt.player_id), attempt.legal_entries)
    context = {"attempt": attempt, "name": say(GAMES[attempt.game].name), "track": track}
    return render(request, "games/review.html", context)
