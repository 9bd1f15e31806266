"""What one test leaves running must not reach the next."""

import socket
import time
from threading import Event
from urllib.parse import urlsplit

import pytest

from hosting.wsgi_adapter import WSGIAdapter
from kabale.live.threads import RENDERING


@pytest.fixture
def finished():
    """Asked for before `site`, so that it is checked after the site's teardown."""
    names = []
    yield names
    assert sorted(names) == ["request", "snapshot"]


def test_the_site_finishes_what_its_visitors_left_before_the_database_is_emptied(finished, monkeypatch, site):
    began = Event()

    def slowly(name, seconds):
        time.sleep(seconds)
        finished.append(name)

    def answer(_bridge, _environ):
        began.set()
        slowly("request", 1)
        return 200, [], b""

    monkeypatch.setattr(WSGIAdapter, "_call", answer)
    with socket.create_connection(("127.0.0.1", urlsplit(site).port)) as visitor:
        visitor.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert began.wait(30)
    RENDERING.submit(slowly, "snapshot", 1.5)
