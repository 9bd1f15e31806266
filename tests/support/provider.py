"""An OpenID Connect provider on loopback, which signs in whoever `person` says without asking."""

import json
import threading
import time
from base64 import urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit
from uuid import uuid4

import httpx
import jwt
import pytest

from config.settings.accounts import openid_providers

CLIENT_ID, SECRET = "kabale", "a-secret-that-is-long-enough-to-sign-with"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, provider = urlsplit(self.path), self.server
        query = dict(parse_qsl(address.query))
        if address.path == "/authorize":
            provider.challenge = query["code_challenge"]
            back = f"{query['redirect_uri']}?{urlencode({'code': 'granted', 'state': query['state']})}"
            self._answer(302, {}, Location=back)
        elif address.path == "/userinfo":
            self._answer(200, provider.person)
        else:
            routes = {"authorization_endpoint": "authorize", "token_endpoint": "token", "userinfo_endpoint": "userinfo"}
            links = {key: f"{provider.url}/{route}" for key, route in (routes | {"jwks_uri": "keys"}).items()}
            self._answer(200, {"issuer": provider.url, **links})

    def do_POST(self):
        form, provider = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())), self.server
        proof = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
        if (form["client_secret"], proof) != (SECRET, provider.challenge):
            self._answer(400, {"error": "invalid_grant"})
            return
        now = int(time.time())
        claims = {"iss": provider.url, "aud": CLIENT_ID, "iat": now, "exp": now + 600, "jti": uuid4().hex}
        self._answer(200, {"access_token": "access", "id_token": jwt.encode(claims | provider.person, SECRET)})

    def _answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.person = {"sub": "1815", "preferred_username": "ada", "email": "ada@example.org", "email_verified": True}
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def provider(settings, monkeypatch):
    """Turned on as an operator does it, by the environment."""
    running = Provider()
    for name, value in {"ISSUER": running.url, "CLIENT_ID": CLIENT_ID, "SECRET": SECRET, "NAME": "Office"}.items():
        monkeypatch.setenv(f"KABALE_OIDC_{name}", value)
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": openid_providers()}}
    yield running
    running.stop()


def come_back_address(visitor, **fields):
    """Leaves for the provider as a browser would, and gives the address to which it sends the browser back."""
    leaving = visitor.submit("/accounts/oidc/sso/login/", **fields)
    return httpx.get(leaving.context["address"], trust_env=False).headers["Location"]


def through_provider(visitor, **fields):
    return visitor.client.get(come_back_address(visitor, **fields))
