from celery import shared_task

from bulletins import chats


@shared_task
def post_to_chats() -> None:
    chats.note_closed_days()
    chats.send_due()


@shared_task
def sweep_posts() -> None:
    chats.sweep()


SCHEDULE = {post_to_chats: 30, sweep_posts: 3600}
