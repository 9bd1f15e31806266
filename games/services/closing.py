"""Scoring what is still open when a day or a race closes."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Attempt, Daily, Status
from games.services.playing import as_of_now
from games.signals import daily_closed

BATCH = 500


def close_days() -> None:
    """It is safe to repeat, to run twice at once, and to be cut off."""
    now = timezone.now()
    overdue = Attempt.objects.filter(status=Status.PLAYING, closes_at__lte=now).select_related("daily")
    while batch := list(overdue[:BATCH]):
        for attempt in batch:
            as_of_now(attempt)
    for daily in Daily.objects.filter(settled_at=None, closes_at__lte=now).order_by("day", "game"):
        with transaction.atomic():
            if Daily.objects.filter(pk=daily.pk, settled_at=None).update(settled_at=now):
                daily.settled_at = now
                daily_closed.send(Daily, daily=daily)


def close_now(attempt_ids: Iterable[UUID]) -> None:
    """Closes the attempts of a race that is over before its time, which opens their reviews."""
    now = timezone.now()
    Attempt.objects.filter(pk__in=attempt_ids, closes_at__gt=now).update(closes_at=now, revision=F("revision") + 1)
