from celery import shared_task

from learning.services import stocking


@shared_task
def mine_puzzles() -> None:
    stocking.top_up()


SCHEDULE = {mine_puzzles: 60}
