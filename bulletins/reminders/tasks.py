from celery import shared_task

from bulletins.reminders import services


@shared_task
def send_reminders() -> None:
    services.send_due()


SCHEDULE = {send_reminders: 60}
