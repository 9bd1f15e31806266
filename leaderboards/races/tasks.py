from celery import shared_task

from leaderboards.races.services import running


@shared_task
def sweep_races() -> None:
    running.sweep()


SCHEDULE = {sweep_races: 3600}
