from celery import shared_task

from races import services


@shared_task(name="leaderboards.races.tasks.sweep_races")  # the name labels its metrics
def sweep_races() -> None:
    services.sweep()


@shared_task
def end_idle_races() -> None:
    services.end_idle_races()


SCHEDULE = {sweep_races: 3600, end_idle_races: 5}
