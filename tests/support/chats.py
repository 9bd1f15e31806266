"""A chat service on loopback. Every request that the site makes goes there, whatever host it names."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from requests.adapters import HTTPAdapter

SLACK = "https://hooks.slack.com/services/T000/B000/slackSecret"
DISCORD = "https://discord.com/api/webhooks/123/discord-Secret"
TEAMS = (
    "https://default1.ab.environment.api.powerplatform.com:443/powerautomate/automations/direct/workflows/abc123"
    "/triggers/manual/paths/invoke?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=teams_Secret"
)
HANG_UP = "hang up"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        answer = self.server.answers.pop(0) if self.server.answers else 200
        if answer != HANG_UP:
            self.send_response(answer)
            self.send_header("Location", "/elsewhere")
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"ok")

    def log_message(self, *arguments):
        pass


class ChatService(ThreadingHTTPServer):
    """`answers` are the statuses of the next posts, `addresses` where they were meant to go, and `posts` their JSON."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers, self.addresses, self.posts = [], [], []
        self.port = self.server_port

    @property
    def texts(self):
        return [_text_of(post) for post in self.posts]


def _text_of(post):
    if "content" in post:
        return post["content"]
    [attachment] = post["attachments"]
    return attachment.get("text") or attachment["content"]["body"][0]["text"]


@contextmanager
def serving_every_request(service, monkeypatch):
    send = HTTPAdapter.send

    def send_to_loopback(adapter, request, **options):
        service.addresses.append(request.url)
        request.url = f"http://127.0.0.1:{service.port}{urlsplit(request.url).path}"
        return send(adapter, request, **options | {"proxies": {}})

    with service:
        monkeypatch.setattr(HTTPAdapter, "send", send_to_loopback)
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        yield service
        service.shutdown()


@pytest.fixture
def chat_service(monkeypatch):
    with serving_every_request(ChatService(), monkeypatch) as service:
        yield service
