"""The site's own server, on a real socket."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import islice
from urllib.parse import urlsplit

import httpx
import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.http import StreamingHttpResponse

from hosting import admission, wsgi_adapter
from hosting.wsgi_adapter import WSGIAdapter
from kabale import solver_pool
from tests.support import pondering
from tests.support.serving import running


@contextmanager
def serving(application):
    unlimited = httpx.Limits()  # a pool that is full can close a connection that another thread has just taken
    with (
        running(WSGIAdapter(application)) as address,
        httpx.Client(base_url=address, timeout=120, limits=unlimited, trust_env=False) as client,
    ):
        yield client


def echo(environ, start_response):
    start_response("200 OK", [])
    shown = {name: value for name, value in environ.items() if isinstance(value, str)}
    return [json.dumps({**shown, "body": environ["wsgi.input"].read().decode()}).encode()]


def held_until(released):
    site = WSGIHandler()

    def application(environ, start_response):
        released.wait(120)
        return site(environ, start_response)

    return application


def test_a_chunked_body_arrives_whole_and_a_header_cannot_pass_for_the_proxys():
    with serving(echo) as client:
        seen = client.post(
            "/æ?a=%C3%A6", content=iter([b"one ", b"two"]), headers={"X_Forwarded_For": "1.2.3.4"}
        ).json()
    assert (seen["body"], seen["CONTENT_LENGTH"], seen["QUERY_STRING"]) == ("one two", "7", "a=%C3%A6")
    assert seen["PATH_INFO"].encode("latin1").decode() == "/æ"
    assert "HTTP_X_FORWARDED_FOR" not in seen


def test_a_body_that_never_ends_holds_no_thread_and_is_given_up(monkeypatch):
    monkeypatch.setattr(wsgi_adapter, "THREADS", 1)
    with serving(echo) as client:
        address = urlsplit(str(client.base_url))
        with socket.create_connection((address.hostname, address.port), timeout=120) as slow:
            slow.sendall(b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 10\r\n\r\nhalf")
            assert client.get("/").status_code == 200
        monkeypatch.setattr(wsgi_adapter, "BODY_SECONDS", 0.05)
        with socket.create_connection((address.hostname, address.port), timeout=120) as slow:
            slow.sendall(b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 10\r\n\r\nhalf")
            assert slow.recv(100).startswith(b"HTTP/1.1 408")


def test_a_stream_is_sent_as_it_is_read_and_its_slow_reader_holds_no_thread(monkeypatch):
    monkeypatch.setattr(wsgi_adapter, "THREADS", 1)
    chunk, made, closed = bytes(64 * 1024), [], threading.Event()

    class Download(StreamingHttpResponse):
        close = staticmethod(closed.set)

    def application(environ, start_response):
        start_response("200 OK", [])
        return Download(made.append(n) or chunk for n in range(1000)) if environ["PATH_INFO"] == "/long" else [b"short"]

    with serving(application) as client, client.stream("GET", "/long") as reply:
        assert client.get("/").text == "short"
        assert len(made) < 500
        assert sum(map(len, reply.iter_bytes())) == 1000 * len(chunk)
        assert closed.wait(60)


def test_past_a_full_queue_the_answer_is_503_at_once_and_then_the_site_recovers(monkeypatch):
    monkeypatch.setattr(wsgi_adapter, "MOST_WAITING", 3)
    released = threading.Event()
    with serving(held_until(released)) as client, ThreadPoolExecutor(8) as threads:
        calls = [threads.submit(client.get, "/healthz") for _ in range(8)]
        refused = [call.result() for call in islice(as_completed(calls), 5)]
        released.set()
        assert {(reply.status_code, "Retry-After" in reply.headers) for reply in refused} == {(503, True)}
        assert sum(call.result().status_code == 200 for call in calls) == 3
        assert client.get("/healthz").status_code == 200


def test_a_request_that_waited_too_long_for_a_thread_is_refused(monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_WAIT_SECONDS", 0)
    with serving(WSGIHandler()) as client:
        assert client.get("/api/v1/me").json()["error"]["code"] == "busy"


@pytest.fixture
def stuck_solvers(settings, monkeypatch, tmp_path):
    """Whatever a request asks of a solver takes until the test ends."""
    settings.KABALE_SOLVER_POOL, work = True, solver_pool._Lane._work

    def work_when_released(lane, pool, job):
        pool.schedule(pondering.until_released, (tmp_path,)).result()
        return work(lane, pool, job)

    monkeypatch.setattr(solver_pool._Lane, "_work", work_when_released)
    monkeypatch.setattr(admission, "LONGEST_WAIT_SECONDS", 120)
    yield (tmp_path / "released").touch
    (tmp_path / "released").touch()
    solver_pool.stop_solvers()


def test_moves_go_on_while_more_wait_for_the_solvers_than_there_are_threads(transactional_db, dailies, stuck_solvers):
    with serving(WSGIHandler()) as client, ThreadPoolExecutor(2 * wsgi_adapter.THREADS) as threads:
        client.get("/api/v1/me")
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        start = {"game": "fan", "mode": "practice", "number": 1}
        played, tipped, ended = (client.post("/api/v1/attempts", json=start).json() for _ in range(3))
        client.post(f"/api/v1/attempts/{ended['id']}/moves", json={"at": 0, "moves": ["resign"]})
        calls = []
        for _ in range(wsgi_adapter.THREADS):
            calls.append(threads.submit(client.post, f"/api/v1/attempts/{tipped['id']}/tip", json={"at": 0}))
            calls.append(threads.submit(client.get, f"/api/v1/attempts/{ended['id']}/review"))
        refused = {call.result().status_code for call in islice(as_completed(calls), wsgi_adapter.THREADS + 8)}
        moved = client.post(f"/api/v1/attempts/{played['id']}/moves", json={"at": 0, "moves": ["resign"]})
        still_waiting = not all(call.done() for call in calls)
        stuck_solvers()
    assert (refused, moved.status_code, still_waiting) == ({503}, 200, True)
