from allauth.usersessions.models import UserSession
from celery import shared_task

from accounts.models import Session
from accounts.services import invitations, outbox, personal_data
from accounts.sessions import SessionStore


@shared_task
def send_letters() -> None:
    outbox.send_due()


@shared_task
def sweep() -> None:
    """Removes what the privacy page says is not kept."""
    personal_data.sweep_idle_guests()
    invitations.sweep_invitations()
    outbox.sweep_letters()
    SessionStore.clear_expired()
    UserSession.objects.exclude(session_key__in=Session.objects.values("session_key")).delete()


SCHEDULE = {send_letters: 30, sweep: 3600}
