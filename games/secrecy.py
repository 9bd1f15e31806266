"""Whether a deal may leave the server. Exports, replays, reviews and the archive all ask here.

An attempt in play needs no leave: its player is sent a `Position`, which holds no unseen card. A practice deal is no
secret, since its number gives it.
"""

from django.utils import timezone

from games.engine.catalog import GAMES
from games.engine.deal import Deal
from games.engine.likeness import imitates
from games.models import Attempt, Daily, Mode, Status
from kabale.refusals import not_found


def may_show(subject: Daily | Attempt, *, only_to: int | None = None) -> bool:
    """Whether anybody may have its deal whole: the unseen cards, the moves made, and a daily's seed and solution.

    With `only_to`, a player's id, it asks for less: may that player play it again, or go over their own game?
    """
    if isinstance(subject, Daily):
        return subject.closed or (
            only_to is not None and _ranked_status(only_to, subject) in (Status.WON, Status.ENDED)
        )
    if only_to is None:
        # A race that has closed need not wait for the sweep.
        over = subject.over or subject.mode in (Mode.RACE, Mode.PRACTICE)
        return not subject.contested and (over or not GAMES[subject.game].hides_cards)
    if subject.player_id != only_to or not subject.over:
        return False
    return not would_coach(subject) and not (subject.mode == Mode.RACE and subject.contested)


def would_coach(attempt: Attempt) -> bool:
    """Whether it is a guest's game that an account took over, while its own ranked try at that daily is in play."""
    if attempt.daily is None or attempt.ranked or not attempt.contested:
        return False
    return _ranked_status(attempt.player_id, attempt.daily) == Status.PLAYING


def is_open_deal(deal: Deal) -> bool:
    """Whether it is in effect the deal of an open daily or a running race. Only face-up cards are compared."""
    now = timezone.now()
    dailies = Daily.objects.filter(opens_at__lte=now, closes_at__gt=now).values_list("cards", flat=True)
    races = Attempt.objects.filter(mode=Mode.RACE, started_at__lte=now, closes_at__gt=now)
    dealt = races.values_list("cards", flat=True).distinct()
    return any(imitates(deal, Deal.from_json(cards)) for cards in (*dailies, *dealt) if cards)


def reveal(subject: Daily | Attempt, *, only_to: int | None = None) -> Deal:
    """The deal, for a reply or a page. It is 404 unless `may_show` allows it."""
    if not may_show(subject, only_to=only_to):
        raise not_found()
    return subject.deal


def _ranked_status(player_id: int, daily: Daily) -> str | None:
    return daily.attempts.filter(player=player_id, ranked=True).values_list("status", flat=True).first()
