from celery import shared_task

from leaderboards.services import awarding, tallies


@shared_task
def update_seasons() -> None:
    awarding.catch_up()


@shared_task
def fold_tallies() -> None:
    tallies.fold()


SCHEDULE = {update_seasons: 30, fold_tallies: 20}
