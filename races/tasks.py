from celery import shared_task

from races.services import running


@shared_task(name="leaderboards.races.tasks.sweep_races")  # the name labels its metrics
def sweep_races() -> None:
    running.sweep()


SCHEDULE = {sweep_races: 3600}
