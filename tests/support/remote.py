"""Players and watchers of a site that runs in other processes. Like our pages, they try again when it is away."""

import json
import secrets
import ssl
import threading
from contextlib import suppress
from functools import cache

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.playing import PASSWORD, requests_for
from tests.support.stack import wait_until

AWAY = (None, 502, 503)  # None is no reply at all
PAUSE_SECONDS = 0.2


@cache
def trust_in(server):
    return server.trust() if server.url.startswith("https") else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class RemotePlayer:
    """One browser at `server`, a `Process` or a `Proxy`. `setbacks` holds each reply that made it try again."""

    def __init__(self, server, **headers):
        self.server, self.name, self.setbacks = server, None, []
        self.left = threading.Event()
        headers = {"Origin": server.url, **headers}
        self.http = httpx.Client(
            base_url=server.url, headers=headers, verify=trust_in(server), trust_env=False, timeout=90
        )
        self.get("/me")

    @property
    def cookies(self):
        return {cookie.name: cookie.value for cookie in self.http.cookies.jar}

    def send(self, method, path, **options):
        def answered():
            reply = None
            with suppress(httpx.TransportError):
                reply = self.http.request(method, path, **options)
            if (reply and reply.status_code) not in AWAY:
                return reply
            self.setbacks.append(reply)
            assert not self.left.wait(PAUSE_SECONDS), "the test has ended"
            return None

        return wait_until(answered, f"an answer to {method} {path}")

    def get(self, path):
        return _accepted(self.send("GET", f"/api/v1{path}"))

    def offer(self, path, body=None):
        return self.send("POST", f"/api/v1{path}", json=body or {}, headers={"X-CSRFToken": self.cookies["csrftoken"]})

    def post(self, path, body=None):
        return _accepted(self.offer(path, body))

    def submit(self, path, **fields):
        return self.send("POST", path, data={**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"]})

    def sign_up(self):
        name = f"p{secrets.token_hex(4)}"
        return self._enter(name, "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)

    def sign_in(self, name):
        return self._enter(name, "/accounts/login/", login=name, password=PASSWORD)

    def start(self, game, mode="daily", **more):
        return self.post("/attempts", {"game": game, "mode": mode, **more})

    def play(self, attempt, *moves):
        for batch in requests_for(moves):
            attempt = self.post(f"/attempts/{attempt['id']}/moves", {"at": len(attempt["log"]), "moves": batch})
        return attempt

    def follow_tips(self, attempt):
        while attempt["status"] == "playing":
            tip = self.post(f"/attempts/{attempt['id']}/tip", {"at": len(attempt["log"])})
            attempt = self.play(attempt, tip["move"])
        return attempt

    def _enter(self, name, path, **fields):
        reply = self.submit(path, **fields)
        self.name = self.get("/me")["player"]
        assert self.name == name, (reply.status_code, reply.text[-2000:])
        return self


class Watcher:
    """`with Watcher(server, "/ws/…") as watcher` keeps that socket open. `latest` is its last message."""

    def __init__(self, server, path, player=None):
        self.latest, self.connections = None, 0
        self._address = server.url.replace("http", "ws", 1) + path
        cookies = "; ".join(f"{name}={value}" for name, value in (player.cookies if player else {}).items())
        self._options = {"origin": server.url, "additional_headers": {"Cookie": cookies}, "proxy": None}
        self._options |= {"open_timeout": 60}  # the proxy holds a handshake for 10 s while the sockets are down
        self._options |= {"ssl": trust_in(server)} if server.url.startswith("https") else {}
        self._left = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self):
        self._thread.start()
        try:
            self.wait_for(bool)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *failure):
        self._left.set()
        self._thread.join()

    def wait_for(self, wanted):
        wait_until(lambda: self.latest and wanted(self.latest), f"a message on {self._address}")
        return self.latest

    def _watch(self):
        while not self._left.wait(PAUSE_SECONDS):
            with suppress(OSError, WebSocketException), connect(self._address, **self._options) as socket:
                self.connections += 1
                while not self._left.is_set():
                    with suppress(TimeoutError):
                        self.latest = json.loads(socket.recv(PAUSE_SECONDS))


def _accepted(reply):
    assert reply.is_success, (reply.status_code, reply.text[:500])
    return reply.json()
