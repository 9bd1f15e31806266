from celery import shared_task

from games.services import closing, dailies, stocking
from kabale.background import enqueue


@shared_task
def stock_dailies() -> None:
    """Stocks one daily and queues itself for the next, so that a short task never waits long behind it."""
    dailies.follow_zone()
    wanted = stocking.days_to_stock()
    if wanted:
        stocking.stock_daily(*wanted[0])
    if len(wanted) > 1:
        enqueue(stock_dailies)


@shared_task
def close_days() -> None:
    closing.close_days()


SCHEDULE = {stock_dailies: 600, close_days: 30}
