"""Handing work to Celery, without making a request wait for the broker."""

from __future__ import annotations

import logging
import queue
import threading
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import transaction

if TYPE_CHECKING:
    from celery import Task

    Call = tuple[Task[Any, Any], tuple[object, ...]]

MOST_UNSENT = 1_000

logger = logging.getLogger(__name__)


def enqueue(task: Task[Any, Any], *args: object) -> None:
    """Queues `task` once the transaction commits. It may be lost, so a periodic sweep must find the work too."""

    def hand_over() -> None:
        if settings.REDIS_URL:
            with suppress(queue.Full):
                _outbox().put_nowait((task, args))
        else:
            _send(task, args)

    transaction.on_commit(hand_over)


@cache
def _outbox() -> queue.Queue[Call]:
    outbox: queue.Queue[Call] = queue.Queue(MOST_UNSENT)

    def keep_sending() -> None:
        while True:
            _send(*outbox.get())

    threading.Thread(target=keep_sending, name="outbox", daemon=True).start()
    return outbox


def _send(task: Task[Any, Any], args: tuple[object, ...]) -> None:
    unquoted: dict[str, Any] = {"argsrepr": "(…)"}  # for Celery's log lines
    try:
        task.apply_async(args, **unquoted)
    except Exception as error:
        logger.warning("%s was not queued (%s), and is left to the next sweep", task.name, type(error).__name__)
