"""A push service on loopback, and a device that can read what it is sent. Every request that the site makes goes there."""

import json
import os
from base64 import urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.chats import serving_every_request

_KEY, _AUTH = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
KEYS = {
    name: urlsafe_b64encode(value).decode().rstrip("=")
    for name, value in [
        ("p256dh", _KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)),
        ("auth", _AUTH),
    ]
}


def wishes(device="phone", **changes):
    endpoint = f"https://fcm.googleapis.com/fcm/send/{device}"
    return {
        "endpoint": endpoint,
        "keys": KEYS,
        "hour": None,
        "zone": "UTC",
        "streak": False,
        "tournaments": False,
    } | changes


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = http_ece.decrypt(
            self.rfile.read(int(self.headers["Content-Length"])), private_key=_KEY, auth_secret=_AUTH
        )
        self.server.messages.append({"device": self.path.rpartition("/")[2], **json.loads(body)})
        self.server.authorization = self.headers["Authorization"]
        self.send_response(self.server.answers.pop(0) if self.server.answers else 201)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def push_service(monkeypatch):
    """`answers` are the statuses of the next pushes, and `messages` what they said."""
    service = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    service.answers, service.addresses, service.messages, service.port = [], [], [], service.server_port
    with serving_every_request(service, monkeypatch):
        yield service
