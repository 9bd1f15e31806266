from celery import shared_task

from races.tournaments import running


@shared_task
def run_tournaments() -> None:
    running.keep_time()


@shared_task
def stock_tournaments() -> None:
    running.stock()


@shared_task
def sweep_tournaments() -> None:
    running.sweep()


SCHEDULE = {run_tournaments: 2, stock_tournaments: 10, sweep_tournaments: 3600}
