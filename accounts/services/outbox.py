"""Mail waits in the database until the mail server has taken it."""

import logging
from datetime import timedelta
from email.utils import formataddr, parseaddr
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from accounts.models import Letter, Player

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=30)
_LEASE = timedelta(minutes=5)  # longer than a send can take, so that two workers do not both send a letter
_LONGEST_WAIT_MINUTES = 15
_LETTERS_A_RUN = 200


def post(recipient: str, subject: str, body: str, player: Player | None = None) -> None:
    Letter.objects.create(player=player, recipient=recipient, subject=subject, body=body)


def send_due() -> None:
    """Safe to run twice, or in two workers at once. Only a crash in mid-send can send a letter again."""
    for letter in Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at")[:_LETTERS_A_RUN]:
        row = Letter.objects.filter(pk=letter.pk)
        if not row.filter(tries=letter.tries).update(tries=letter.tries + 1, due_at=timezone.now() + _LEASE):
            continue
        try:
            _message(letter).send()
        except (OSError, ValueError) as error:
            # The error's text may hold the address, which no log should.
            logger.warning("Mail %s was not sent, at try %d: %s", letter.pk, letter.tries + 1, type(error).__name__)
            if not _is_final(error):
                wait = timedelta(minutes=min(2 ** min(letter.tries, 10) / 2, _LONGEST_WAIT_MINUTES))
                row.update(due_at=timezone.now() + wait)
                if isinstance(error, SMTPRecipientsRefused):
                    continue
                return  # The server is in trouble, and each further try could hold the worker until it timed out.
        row.delete()


def sweep_letters() -> None:
    if count := Letter.objects.filter(written_at__lt=timezone.now() - KEPT_FOR).delete()[0]:
        logger.error("Gave up on %d mails that the mail server had not taken in %d days.", count, KEPT_FOR.days)


def _message(letter: Letter) -> EmailMessage:
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    headers = {"Message-ID": f"<{letter.pk}@{address.rpartition('@')[2]}>", "Auto-Submitted": "auto-generated"}
    sender = formataddr((name or settings.KABALE_SITE_NAME, address))
    return EmailMessage(letter.subject, letter.body, sender, [letter.recipient], headers=headers)


def _is_final(error: Exception) -> bool:
    """Whether the server says that there is no such mailbox. Its other refusals may be our settings' fault."""
    if not isinstance(error, SMTPRecipientsRefused):
        return False
    return all(code >= 500 and text.startswith(b"5.1.") for code, text in error.recipients.values())
