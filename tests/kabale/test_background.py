import queue
import threading

import pytest
from django.db import transaction

from kabale.background import enqueue


class Task:
    """Its broker hangs until `broker_answers` is set, and refuses the argument "bad"."""

    name = "a task"

    def __init__(self):
        self.sent, self.broker_answers = queue.Queue(), threading.Event()

    def apply_async(self, args, **options):
        self.broker_answers.wait(60)
        if args == ("bad",):
            raise ConnectionError
        self.sent.put(args)


def test_work_is_queued_only_if_its_transaction_commits(transactional_db):
    task = Task()
    task.broker_answers.set()
    with transaction.atomic():
        enqueue(task, "rolled back")
        transaction.set_rollback(True)
    with transaction.atomic():
        enqueue(task, "kept")
        assert task.sent.empty()
    assert list(task.sent.queue) == [("kept",)]


@pytest.mark.django_db(transaction=True)
def test_a_hung_or_failing_broker_holds_up_no_request(settings):
    settings.REDIS_URL, task = "redis://127.0.0.1/0", Task()
    enqueue(task, "bad")
    enqueue(task, "good")
    assert task.sent.empty()
    task.broker_answers.set()
    assert task.sent.get(timeout=60) == ("good",)
