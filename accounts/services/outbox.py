"""Mail waits in the database until the mail server has taken it."""

import logging
import re
from datetime import timedelta
from email.utils import formataddr, parseaddr
from enum import StrEnum
from smtplib import SMTPAuthenticationError, SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused
from ssl import SSLCertVerificationError

from django.conf import settings
from django.core.cache import cache
from django.core.mail import EmailMessage
from django.db.models import Q
from django.utils import timezone

from accounts.models import Letter, Player

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=30)
_LEASE = timedelta(minutes=5)  # longer than a send can take, so that two workers do not both send a letter
_LONGEST_WAIT_MINUTES = 15
_LETTERS_A_RUN = 200
_LATE_AFTER = timedelta(minutes=2)
_LAST_OBSTACLE = "mail:obstacle"
# RFC 3463 and 7505. Of the other 5.1.x, 7 and 8 are about the sender, and 0 is about either address.
_NO_SUCH_RECIPIENT = re.compile(r"5\.1\.(1|2|3|6|10)\b")
_BAD_SENDER = re.compile(r"^[45]\.1\.[78]\b|\bsender\b")


class Obstacle(StrEnum):
    """Why a letter was not sent."""

    CONNECTION = "no connection"
    CERTIFICATE = "certificate not trusted"
    LOGIN = "login refused"
    SENDER = "sender refused"
    LETTER = "letter refused"
    NO_MAILBOX = "no such mailbox"  # the only one that no later try or better setting can pass


def post(recipient: str, subject: str, body: str, player: Player | None = None) -> None:
    Letter.objects.create(player=player, recipient=recipient, subject=subject, body=body)


def send_due() -> None:
    """Safe to run twice, or in two workers at once. Only a crash in mid-send can send a letter again."""
    now = timezone.now()
    # A letter can be due later than the longest wait only if the clock has been set back.
    due = Q(tries=0) | Q(due_at__lte=now) | Q(due_at__gt=now + timedelta(minutes=_LONGEST_WAIT_MINUTES + 1))
    for letter in Letter.objects.filter(due).order_by("due_at")[:_LETTERS_A_RUN]:
        row = Letter.objects.filter(pk=letter.pk)
        if not row.filter(tries=letter.tries).update(tries=letter.tries + 1, due_at=timezone.now() + _LEASE):
            continue
        try:
            _message(letter).send()
        except (OSError, ValueError) as error:
            obstacle, kind = _obstacle(error), type(error).__name__
            # The error's text may hold the address, which no log should.
            logger.warning(
                "Mail %s was not sent, at try %d: %s (%s)", letter.pk.hex[:8], letter.tries + 1, obstacle, kind
            )
            if obstacle is not Obstacle.NO_MAILBOX:
                cache.set(_LAST_OBSTACLE, obstacle, 2 * 60 * _LONGEST_WAIT_MINUTES)
                wait = timedelta(minutes=min(2 ** min(letter.tries, 10) / 2, _LONGEST_WAIT_MINUTES))
                row.update(due_at=timezone.now() + wait)
                if obstacle is Obstacle.LETTER:
                    continue
                return  # The rest would meet the same, and each try could hold the worker until it timed out.
        else:
            cache.delete(_LAST_OBSTACLE)
        row.delete()


def backlog() -> tuple[int, Obstacle | None]:
    """How many letters are held up, and what the last try met, if it failed."""
    obstacle = cache.get(_LAST_OBSTACLE)
    held = Letter.objects.all() if obstacle else Letter.objects.filter(written_at__lt=timezone.now() - _LATE_AFTER)
    return held.count(), obstacle


def sweep_letters() -> None:
    if count := Letter.objects.filter(written_at__lt=timezone.now() - KEPT_FOR).delete()[0]:
        logger.error("Gave up on %d mails that the mail server had not taken in %d days.", count, KEPT_FOR.days)


def _message(letter: Letter) -> EmailMessage:
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    headers = {"Message-ID": f"<{letter.pk}@{address.rpartition('@')[2]}>", "Auto-Submitted": "auto-generated"}
    sender = formataddr((name or settings.KABALE_SITE_NAME, address))
    return EmailMessage(letter.subject, letter.body, sender, [letter.recipient], headers=headers)


def _obstacle(error: Exception) -> Obstacle:
    match error:
        case SSLCertVerificationError():
            return Obstacle.CERTIFICATE
        case SMTPAuthenticationError() | SMTPSenderRefused(smtp_code=530):
            return Obstacle.LOGIN
        case SMTPSenderRefused():
            return Obstacle.SENDER
        case SMTPRecipientsRefused():
            [(recipient, (code, reply))] = error.recipients.items()
            return _obstacle_in(code, reply.decode(errors="replace").lower().replace(recipient.lower(), ""))
        case SMTPDataError():
            return Obstacle.LETTER
    return Obstacle.CONNECTION


def _obstacle_in(code: int, reply: str) -> Obstacle:
    """Postfix and Exim wait with refusing a sender until they are given the recipient."""
    if _BAD_SENDER.search(reply) or parseaddr(settings.DEFAULT_FROM_EMAIL)[1].lower() in reply:
        return Obstacle.SENDER
    return Obstacle.NO_MAILBOX if code >= 500 and _NO_SUCH_RECIPIENT.match(reply) else Obstacle.LETTER
