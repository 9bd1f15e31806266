"""What staff can do. Each act is a `Decision`, which holds until it is undone; the boards are derived from it."""

from datetime import date
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import NameChange, Player
from accounts.services import naming
from games.models import Attempt, Daily
from kabale.live import announce
from kabale.refusals import RefusalError
from leaderboards.models import Decision, Result, Verdict
from leaderboards.services import awarding, results
from leaderboards.topics import daily_topic


def hide(result: Result, staff: Player, reason: str = "") -> Decision:
    return _decide(Verdict.HIDE, staff, reason, **_about(result))


def accept(result: Result, staff: Player, reason: str = "") -> Decision:
    """Takes a win off the review list, and brings it back if it was set aside."""
    return _decide(Verdict.CLEAR, staff, reason, **_about(result))


def bar(player: Player, staff: Player, reason: str = "") -> Decision:
    """Hides all the player's results, past and coming. They can still play."""
    return _decide(Verdict.BAR, staff, reason, player_id=player.pk)


def void(daily: Daily, staff: Player, reason: str = "") -> Decision:
    return _decide(Verdict.VOID, staff, reason, daily_id=daily.pk)


def excuse(day: date, staff: Player, reason: str = "") -> Decision:
    """The date breaks nobody's streak. Its boards, if it has any, give their points as usual."""
    return _decide(Verdict.EXCUSE, staff, reason, day=day)


@transaction.atomic
def rename(player: Player, staff: Player, reason: str = "", *, name: str) -> Decision:
    change = naming.rename(player, name, staff=staff)
    names = {"old_name": change.old_name, "new_name": change.new_name}
    return _decide(Verdict.RENAME, staff, reason, player_id=player.pk, **names)


@transaction.atomic
def undo(decision: Decision, staff: Player) -> None:
    if not Decision.objects.filter(pk=decision.pk, undone_at=None).update(undone_at=timezone.now(), undone_by=staff):
        raise RefusalError(409, "undone", _("That has been undone already."))
    if decision.verdict == Verdict.RENAME:
        naming.undo_rename(_name_change(decision))
    _follow(decision)


@transaction.atomic
def _decide(verdict: Verdict, staff: Player, reason: str, **subject: Any) -> Decision:
    try:
        with transaction.atomic():
            decision = Decision.objects.create(verdict=verdict, made_by=staff, reason=reason, **subject)
    except IntegrityError:
        raise RefusalError(409, "decided", _("That has been decided already.")) from None
    _follow(decision)
    return decision


def _follow(decision: Decision) -> None:
    if decision.verdict in (Verdict.HIDE, Verdict.CLEAR) and decision.attempt_id:
        results.refresh(Attempt.objects.filter(pk=decision.attempt_id))
    elif decision.verdict == Verdict.BAR:
        results.refresh(Attempt.objects.filter(player=decision.player_id, ranked=True))
    elif decision.verdict == Verdict.VOID and decision.daily_id:
        awarding.mark_stale([decision.daily_id])
        announce(daily_topic(decision.daily_id))


def _about(result: Result) -> dict[str, Any]:
    return {"attempt_id": result.pk, "player_id": result.player_id, "daily_id": result.daily_id}


def _name_change(decision: Decision) -> NameChange:
    names = {"old_name": decision.old_name, "new_name": decision.new_name}
    changes = NameChange.objects.filter(player=decision.player_id, staff__isnull=False, undone_at=None, **names)
    if (change := changes.last()) is None:
        raise RefusalError(409, "no_name", _("The account has been deleted."))
    return change
