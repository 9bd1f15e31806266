import threading

from celery import shared_task

from bulletins import chats

_posting = threading.Lock()


@shared_task
def post_to_chats() -> None:
    chats.note_closed_days()
    if _posting.acquire(blocking=False):  # or a slow chat could take every thread of the worker
        try:
            chats.send_due()
        finally:
            _posting.release()


@shared_task
def sweep_posts() -> None:
    chats.sweep()


SCHEDULE = {post_to_chats: 30, sweep_posts: 3600}
