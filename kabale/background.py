"""Handing work to Celery."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.db import transaction

if TYPE_CHECKING:
    from celery import Task


def enqueue(task: Task[Any, Any], *args: object) -> None:
    """Queues `task` once the transaction commits. It may be lost, so a periodic sweep must find the work too."""

    def send() -> None:
        task.apply_async(args, retry=False)

    transaction.on_commit(send, robust=True)
