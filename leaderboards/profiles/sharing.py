"""A finished game as a short text, a link and a preview card. None of them names a card or a move."""

from base64 import urlsafe_b64encode
from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.formats import date_format
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.visitors import may_see_site
from games.engine.catalog import GAMES
from games.models import Attempt, Mode, Status
from games.solvers.week import number_of
from games.wording import say
from kabale.refusals import not_found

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


# A result in whole sentences, without emoji or signs, so that a screen reader or a car can read it out.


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
        return f"{self.game}, {self.occasion}"

    @property
    def summary(self) -> str:
        return f"{self.outcome}. {self.details}".strip()


def describe(attempt: Attempt) -> SharedResult:
    player = attempt.player
    is_public = player.is_active and player.profile_is_public and player.on_public_boards and may_see_site(None)
    return SharedResult(
        heading=_heading(attempt),
        game=say(GAMES[attempt.game].name),
        occasion=_occasion(attempt),
        outcome=_outcome(attempt),
        details=" ".join(_details(attempt)),
        cards_up=attempt.cards_up,
        name=player.username if is_public else None,
    )


def share_text(attempt: Attempt, streak: int) -> str:
    result = describe(attempt)
    text = f"{result.heading}: {result.title}. {result.summary}"
    if streak > 1:
        text += " " + _("That makes %(days)d days in a row.") % {"days": streak}
    return text


def _heading(attempt: Attempt) -> str:
    daily, site = attempt.daily, str(settings.KABALE_SITE_NAME)
    return f"{site} {number_of(daily.day)}" if daily and daily.featured else site


def _occasion(attempt: Attempt) -> str:
    if attempt.daily:
        day = date_format(attempt.daily.day, pgettext("date format", "j F Y"))
        return day if attempt.ranked else _("%(day)s, unranked") % {"day": day}
    if attempt.number is not None:
        return _("practice deal %(number)d") % {"number": attempt.number}
    return _("a race") if attempt.mode == Mode.RACE else _("a deal of my own")


def _outcome(attempt: Attempt) -> str:
    if attempt.status == Status.WON:
        moves = attempt.moves
        return ngettext("Came out in %(moves)d move", "Came out in %(moves)d moves", moves) % {"moves": moves}
    return _("Got %(cards)d of 52 cards up") % {"cards": attempt.cards_up}


def _details(attempt: Attempt) -> list[str]:
    details = []
    if attempt.daily and attempt.status == Status.WON:
        details.append(_("Par is %(par)d.") % {"par": attempt.daily.par})
    if helps := attempt.helps:
        details.append(ngettext("With %(helps)d help.", "With %(helps)d helps.", helps) % {"helps": helps})
    elif attempt.helps_allowed and attempt.status == Status.WON:
        details.append(_("No help."))
    return details
