"""Mail through real servers that want TLS and a login, and that say no in the ways that real ones do."""

import json
import os
import ssl
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import quote

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from accounts.models import Letter
from accounts.services import outbox
from accounts.services.outbox import Obstacle
from tests.support.accounts import MailServer
from tests.support.stack.processes import ROOT

pytestmark = pytest.mark.django_db

USER, PASSWORD = "club@example.org", "p@ss:w/rd%#"
SCHEMES = ["smtp+tls", "smtps"]


class SecureMailServer(MailServer):
    """Takes mail only over TLS and after a login. `logins` holds each one that was tried."""

    def __init__(self, scheme, certificate):
        super().__init__()
        self.password, self.logins = PASSWORD, []
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(certificate)
        # aiosmtpd counts only STARTTLS as TLS.
        tls = {"ssl_context": context, "auth_require_tls": False} if scheme == "smtps" else {"tls_context": context}
        self._controller = Controller(self, "127.0.0.1", self.port, authenticator=self.check, ready_timeout=60, **tls)
        self._controller.start()

    def check(self, server, session, envelope, mechanism, login):
        self.logins.append(login)
        return AuthResult(success=login == (USER.encode(), self.password.encode()), handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        if not (session.authenticated and server.transport.get_extra_info("ssl_object")):
            return "530 5.7.0 Authentication required"
        envelope.mail_from = address
        return "250 OK"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=mail")
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
    draft = draft.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
    pem, file = serialization.Encoding.PEM, tmp_path_factory.mktemp("mail") / "server.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(secret + draft.sign(key, hashes.SHA256()).public_bytes(pem))
    return file


@pytest.fixture(params=SCHEMES)
def secure_server(request, certificate, settings, monkeypatch):
    server = SecureMailServer(request.param, certificate)
    url = f"{request.param}://{quote(USER, safe='')}:{quote(PASSWORD, safe='')}@127.0.0.1:{server.port}"
    for name, value in mail_settings(url).items():
        setattr(settings, name, value)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    yield server
    server.stop()


def mail_settings(url):
    """What a site that is started with this address takes from it."""
    code = "import config.settings as s; print(json.dumps({k: v for k, v in vars(s).items() if 'EMAIL' in k}))"
    environment = os.environ | {"KABALE_MAIL_URL": url}
    return json.loads(
        subprocess.check_output([sys.executable, "-c", f"import json; {code}"], env=environment, cwd=ROOT)
    )


def test_mail_leaves_over_tls_once_the_certificate_is_trusted_and_the_login_right(
    secure_server, monkeypatch, time_machine, caplog
):
    outbox.post("ada@example.org", "Hello", "Hello")
    time_machine.move_to(timezone.now())
    with monkeypatch.context() as untrusting:
        untrusting.delenv("SSL_CERT_FILE")
        assert secure_server.deliver() == []
    assert (outbox.backlog(), secure_server.logins) == ((1, Obstacle.CERTIFICATE), [])

    time_machine.shift(timedelta(minutes=15))
    secure_server.password = "changed"
    assert secure_server.deliver() == []
    assert outbox.backlog() == (1, Obstacle.LOGIN)

    time_machine.shift(timedelta(minutes=15))
    secure_server.password = PASSWORD
    [mail] = secure_server.deliver()
    assert (mail["To"], mail["From"].addresses[0].addr_spec) == ("ada@example.org", USER)
    assert outbox.backlog() == (0, None)
    assert PASSWORD not in caplog.text


def test_no_mail_goes_in_the_clear_to_a_server_that_lacks_starttls(mail_server, settings):
    settings.EMAIL_USE_TLS = True
    outbox.post("ada@example.org", "Hello", "Hello")
    assert mail_server.deliver() == []
    assert outbox.backlog() == (1, Obstacle.CONNECTION)


@pytest.mark.parametrize(
    ("reply", "obstacle"),
    [
        ("550 5.1.0 <club@example.org>: Sender address rejected: User unknown", Obstacle.SENDER),
        ("550 5.1.1 Sender address rejected: User unknown", Obstacle.SENDER),
        ("550 5.1.1 <Club@example.org>: User unknown", Obstacle.SENDER),
        ("501 5.1.7 Bad address syntax", Obstacle.SENDER),
        ("553 5.1.8 <ada@example.org>... Domain does not exist", Obstacle.SENDER),
        ("550 Sender verify failed", Obstacle.SENDER),
        ("550 5.1.0 Address rejected", Obstacle.LETTER),
        ("554 5.7.1 <ada@example.org>: Relay access denied", Obstacle.LETTER),
        ("450 4.1.1 <ada@example.org>: Recipient address rejected: unverified address", Obstacle.LETTER),
    ],
)
def test_a_refusal_that_may_be_our_own_fault_loses_no_mail(mail_server, settings, time_machine, reply, obstacle):
    settings.DEFAULT_FROM_EMAIL, mail_server.refusals = f"The club <{USER}>", {"ada@example.org": reply}
    outbox.post("ada@example.org", "Hello", "Hello")
    assert mail_server.deliver() == []
    assert outbox.backlog() == (1, obstacle)
    mail_server.refusals = {}
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert len(mail_server.deliver()) == 1


@pytest.mark.parametrize("reply", ["550 5.1.1 <sender@example.org>: Unknown", "550 5.1.2 No host", "556 5.1.10 No MX"])
def test_mail_to_a_mailbox_that_does_not_exist_is_dropped(mail_server, reply):
    mail_server.refusals = {"sender@example.org": reply}
    outbox.post("sender@example.org", "Hello", "Hello")
    assert mail_server.deliver() == []
    assert not Letter.objects.exists()


def test_mail_does_not_wait_for_a_clock_that_was_set_back(mail_server, time_machine):
    mail_server.refusals = {"tried@example.org": "452 4.2.2 Full"}
    outbox.post("tried@example.org", "Hello", "Hello")
    assert mail_server.deliver() == []
    mail_server.refusals = {}
    outbox.post("new@example.org", "Hello", "Hello")
    time_machine.move_to(timezone.now() - timedelta(hours=1))
    assert len(mail_server.deliver()) == 2
