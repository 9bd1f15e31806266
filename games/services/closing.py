"""Scoring what is still open when a day or a race closes, and taking back a close that came too early."""

import logging
from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from games.models import Attempt, Daily, KeptReview, Status
from games.services.playing import as_of_now
from games.signals import daily_closed, daily_reopened
from kabale.sweeps import skip_on_error

BATCH = 500

logger = logging.getLogger(__name__)


def close_days() -> None:
    """It is safe to repeat, to run twice at once, and to be cut off."""
    now = timezone.now()
    _reopen_days(now)
    overdue = Attempt.objects.filter(status=Status.PLAYING, closes_at__lte=now)
    ids = list(overdue.values_list("pk", flat=True))
    for start in range(0, len(ids), BATCH):
        for attempt in overdue.filter(pk__in=ids[start : start + BATCH]).select_related("daily"):
            with skip_on_error(f"attempt {attempt.pk}"):
                as_of_now(attempt)
    for daily in Daily.objects.filter(settled_at=None, closes_at__lte=now).order_by("day", "game"):
        with skip_on_error(f"daily {daily}"):
            if Daily.objects.filter(pk=daily.pk, settled_at=None).update(settled_at=now):
                daily.settled_at = now
                daily_closed.send(Daily, daily=daily)


def close_now(attempt_ids: Iterable[UUID]) -> None:
    """Closes the attempts of a race that is over before its time, which opens their reviews."""
    now = timezone.now()
    Attempt.objects.filter(pk__in=attempt_ids, closes_at__gt=now).update(closes_at=now, revision=F("revision") + 1)


def _reopen_days(now: datetime) -> None:
    """For a clock that was ahead. It may be behind instead, so no move is touched and the next close restores all."""
    for daily in Daily.objects.filter(settled_at__isnull=False, opens_at__lte=now, ends_at__gt=now):
        with skip_on_error(f"daily {daily}"):
            if Daily.objects.filter(pk=daily.pk, settled_at__isnull=False).update(settled_at=None):
                cut_short = daily.attempts.filter(ranked=True, status=Status.ENDED, ended_at=F("closes_at"))
                KeptReview.objects.filter(attempt__in=cut_short).delete()
                cut_short.update(status=Status.PLAYING, ended_at=None, revision=F("revision") + 1)
                daily_reopened.send(Daily, daily=daily)
                logger.warning("The clock has gone back, so %s is open again. Its solution has been public.", daily)
