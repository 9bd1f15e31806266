"""A finished game as a short text, a link and a preview card. None of them names a card or a move."""

from base64 import urlsafe_b64encode
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.formats import date_format
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _

from accounts.visitors import may_see_site
from games.models import Attempt
from games.outcomes import Outcome
from kabale.refusals import not_found
from leaderboards.services.days import streak_after

# A result's link is signed, so it exists only once its player has asked for it, and needs no row.

_ID_BYTES = 16
_SIGNATURE_BYTES = 8


def token_for(attempt_id: UUID, key: str | bytes | None = None) -> str:
    signature = salted_hmac("shared result", attempt_id.bytes, key, algorithm="sha256").digest()[:_SIGNATURE_BYTES]
    return urlsafe_b64encode(attempt_id.bytes + signature).decode()


def shared_attempt(token: str) -> Attempt:
    try:
        attempt_id = UUID(bytes=urlsafe_base64_decode(token)[:_ID_BYTES])
    except ValueError:
        raise not_found() from None
    keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    if not any(constant_time_compare(token, token_for(attempt_id, key)) for key in keys):
        raise not_found()
    attempt = Attempt.objects.select_related("daily", "player").filter(pk=attempt_id).first()
    if attempt is None or attempt.player.is_erased:
        raise not_found()
    return attempt


# A result in words, without emoji, so that a screen reader or a car can read it out.


@dataclass(frozen=True, slots=True)
class SharedResult:
    heading: str  # the site's name, and the number of a deal of the day
    game: str
    occasion: str
    outcome: str
    details: str
    cards_up: int
    name: str | None  # only if anybody may know it

    @property
    def title(self) -> str:
        return f"{self.game} · {self.occasion}"

    @property
    def summary(self) -> str:
        return f"{self.outcome}. {self.details}"


def describe(attempt: Attempt) -> SharedResult:
    player, outcome = attempt.player, Outcome(attempt)
    is_public = player.is_active and player.profile_is_public and player.on_public_boards and may_see_site(None)
    return SharedResult(
        heading=outcome.deal_of_the_day or str(settings.KABALE_SITE_NAME),
        game=outcome.game,
        occasion=date_format(attempt.daily.day) if attempt.daily and attempt.ranked else outcome.occasion,
        outcome=outcome.headline,
        details=outcome.sentence,
        cards_up=attempt.cards_up,
        name=player.username if is_public else None,
    )


def share_text(attempt: Attempt) -> str:
    """Two lines, in the same order for everybody: which deal it was, and how it went."""
    outcome, streak = Outcome(attempt), streak_after(attempt)
    deal = [outcome.title] if outcome.deal_of_the_day else [str(settings.KABALE_SITE_NAME), outcome.title]
    if outcome.won:
        went = [outcome.headline, _("%(moves)d moves") % {"moves": attempt.moves}]
    else:
        went = [_("%(cards)d of 52 cards") % {"cards": attempt.cards_up}]
    went += [outcome.helps, _("%(days)d days in a row") % {"days": streak} if streak > 1 else ""]
    return "\n".join(" · ".join(filter(None, line)) for line in (deal, went))
