"""What the tests of accounts share: a mail server, second factors, staff, and a look into every table."""

import re
import time
from datetime import timedelta
from email import message_from_bytes, policy
from urllib.parse import urlsplit

import pytest
from aiosmtpd.controller import Controller
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from django.apps import apps
from django.utils import timezone

from accounts.models import Player
from accounts.tasks import send_letters
from games.models import Attempt, Daily
from games.services.closing import close_days
from leaderboards.tasks import update_seasons
from tests.support.playing import PASSWORD, Visitor
from tests.support.stack.processes import free_port

NEW_PASSWORD = "queen-of-clubs-on-king-41"
SAME_NAMES = [
    ("Søren", "SØREN"),
    ("Åse-Marie", "a\u030ase-marie"),
    ("Strauß", "STRAUSS"),
    ("Ada", "Ａｄａ"),
    ("Coco", "Сосо"),  # the second is Cyrillic
]


class MailServer:
    """Real SMTP on loopback. It can stop and start again, and answers `refusals[address]` to that recipient."""

    def __init__(self):
        self.port, self.caught, self.refusals, self._controller = free_port(), [], {}, None

    def start(self):
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def deliver(self):
        """Does the worker's round, and gives the mails that have come since the last."""
        send_letters()
        caught, self.caught = self.caught, []
        return caught

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.caught.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mail_server(settings):
    server = MailServer().start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.ALLOWED_HOSTS = ["testserver", "localhost"]
    yield server
    server.stop()


def link_in(mail):
    return re.search(r"https?://\S+/accounts/\S+", mail.get_content())[0]


def secret_on(response):
    """The token or the link that a page shows once."""
    return re.search(r'id="secret">([^<]+)<', response.text)[1]


def try_sign_up(visitor, name, email=""):
    return visitor.submit("/accounts/signup/", username=name, email=email, password1=PASSWORD, password2=PASSWORD)


def try_sign_in(visitor, name, password=PASSWORD):
    return visitor.submit("/accounts/login/", login=name, password=password)


def member(name, email="", **fields):
    """An account that is signed in, also where signing up takes an invitation."""
    player = Player.objects.create_user(name, email, PASSWORD, **fields)
    if email:
        player.emailaddress_set.create(email=email, primary=True, verified=True)
    return Visitor().sign_in(name)


def organiser(name="Olga"):
    return member(name, is_staff=True, is_superuser=True)


def name_of(visitor):
    return visitor.get("/me").json()["player"]


def reauthenticate(visitor):
    assert visitor.submit("/accounts/reauthenticate/", password=PASSWORD).status_code == 302
    return visitor


def change_password(visitor, **more):
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert visitor.submit("/accounts/password/change/", **fields, **more).status_code == 302


def choose_password(visitor, link, password=NEW_PASSWORD):
    form = visitor.client.get(urlsplit(link).path, follow=True)
    return visitor.submit(form.request["PATH_INFO"], password1=password, password2=password)


def add_authenticator_app(player):
    """Gives the app's secret, and the recovery codes."""
    secret = totp.generate_totp_secret()
    totp.TOTP.activate(player, secret)
    return secret, RecoveryCodes.activate(player).get_unused_codes()


def code_from_app(secret):
    return totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))


def close(daily):
    """Closes one board now, and awards its points. The day goes on for the other games."""
    past = timezone.now() - timedelta(milliseconds=1)
    Daily.objects.filter(pk=daily.pk).update(closes_at=past)
    Attempt.objects.filter(daily=daily, closes_at__isnull=False).update(closes_at=past)
    close_days()
    update_seasons()


def every_row():
    return {model._meta.label: list(model._base_manager.values()) for model in apps.get_models()}


def tables_holding(text):
    return [table for table, rows in every_row().items() if text.casefold() in str(rows).casefold()]
