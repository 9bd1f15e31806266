"""Whether a deal may leave the server. Exports, replays, reviews and the archive all ask here.

An attempt in play needs no leave: its player is sent a `Position`, which holds no unseen card.
"""

from games.engine.catalog import GAMES
from games.engine.deal import Deal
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
        over = subject.over or subject.mode == Mode.RACE  # a race that has closed need not wait for the sweep
        return not subject.contested and (over or not GAMES[subject.game].hides_cards)
    if subject.player_id != only_to or not subject.over:
        return False
    if subject.daily and not subject.ranked and subject.contested:
        # A guest's finished game must not coach the ranked try of the account that took it over.
        return _ranked_status(only_to, subject.daily) != Status.PLAYING
    return not (subject.mode == Mode.RACE and subject.contested)


def reveal(subject: Daily | Attempt, *, only_to: int | None = None) -> Deal:
    """The deal, for a reply or a page. It is 404 unless `may_show` allows it."""
    if not may_show(subject, only_to=only_to):
        raise not_found()
    return subject.deal


def _ranked_status(player_id: int, daily: Daily) -> str | None:
    return daily.attempts.filter(player=player_id, ranked=True).values_list("status", flat=True).first()
