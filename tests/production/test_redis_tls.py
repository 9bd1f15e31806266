"""With rediss://, each of the site's clients checks the certificate of a real Redis."""

import subprocess
import sys

import pytest

from tests.support.services import skipping_if_missing
from tests.support.stack import Redis, free_port
from tests.support.stack.processes import find_program
from tests.support.stack.site import clean_environment

CLIENTS = ["cache", "channels", "celery"]
TRY_EACH = """
import django; django.setup()
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from config.celery import app
from kabale.cache import redis_link

clients = {
    "cache": redis_link(settings.REDIS_URL).client.ping,
    "channels": lambda: async_to_sync(get_channel_layer().group_send)("group", {}),
    "celery": lambda: app.connection_for_write().ensure_connection(max_retries=0),
}
for name, connect in clients.items():
    try:
        connect()
        print(name, "connects")
    except Exception as error:
        print(name, "refuses" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
"""


@pytest.fixture(scope="module")
def tls_redis(tmp_path_factory):
    """Its port, and its certificate, which it has signed itself for 127.0.0.1."""
    folder, port = tmp_path_factory.mktemp("redis"), free_port()
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    with skipping_if_missing():
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1".split()  # noqa: SIM905
        subprocess.run([find_program("openssl"), *request, "-keyout", key, "-out", certificate], check=True)
        files = ["--tls-key-file", key, "--tls-cert-file", certificate]
        server = Redis(folder, "--tls-port", port, "--tls-auth-clients", "no", *files)
    server.start()
    yield port, certificate
    server.stop()


@pytest.mark.parametrize(
    ("address", "trusted_by_system", "outcome"),
    [
        ("127.0.0.1:{port}/0", False, "refuses"),
        ("127.0.0.1:{port}/0", True, "connects"),
        ("localhost:{port}/0", True, "refuses"),
        ("127.0.0.1:{port}/0?ssl_ca_certs={certificate}", False, "connects"),
        ("localhost:{port}/0?ssl_ca_certs={certificate}", False, "refuses"),
    ],
)
def test_every_client_wants_a_trusted_certificate_for_the_right_name(
    tls_redis, tmp_path, address, trusted_by_system, outcome
):
    port, certificate = tls_redis
    env = clean_environment() | {"KABALE_DATA_DIR": str(tmp_path)}
    env["REDIS_URL"] = "rediss://" + address.format(port=port, certificate=certificate)
    if trusted_by_system:
        env["SSL_CERT_FILE"] = str(certificate)
    done = subprocess.run([sys.executable, "-c", TRY_EACH], env=env, stdout=subprocess.PIPE, text=True, check=True)
    assert done.stdout.splitlines() == [f"{client} {outcome}" for client in CLIENTS]
