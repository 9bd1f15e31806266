"""A running site that cannot write or has lost its tasks says so, and gets well by itself."""

import sys

import httpx
import psutil
import pytest

from tests.support.remote import RemotePlayer
from tests.support.stack import wait_until

pytestmark = pytest.mark.waits


def wait_for_readiness(server, status, words):
    def says_so():
        reply = httpx.get(f"{server.url}/readyz", trust_env=False, timeout=60)
        return reply.status_code == status and reply.text.startswith(words)

    wait_until(says_so, f"/readyz to say {status} {words}")


def try_a_move(player, attempt):
    body, headers = {"at": 0, "moves": attempt["legal"][:1]}, {"X-CSRFToken": player.cookies["csrftoken"]}
    return player.http.post(f"/api/v1/attempts/{attempt['id']}/moves", json=body, headers=headers).status_code


def test_a_worker_and_a_beat_thread_that_die_are_logged_and_come_back(embedded, monkeypatch):
    monkeypatch.setattr(embedded, "kabale", [sys.executable, "-m", "tests.support.dying"])
    server = embedded.serve()
    try:
        wait_for_readiness(server, 200, "ok")
    finally:
        server.stop()
    assert [server.log.count(f"The {role} thread died") for role in ("worker", "beat")] == [1, 1]
    assert "RuntimeError: tick went wrong" in server.log
    assert "RuntimeError: on_ready went wrong" in server.log


def test_sqlite_with_no_room_is_not_ready_until_there_is(embedded):
    server = embedded.serve()
    wait_for_readiness(server, 200, "ok")
    player, process = RemotePlayer(server), psutil.Process(server.pid)
    attempt, limits = player.start("fan"), process.rlimit(psutil.RLIMIT_FSIZE)
    # No file may grow past the size that SQLite's log has now.
    process.rlimit(psutil.RLIMIT_FSIZE, ((embedded.folder / "data/kabale.sqlite3-wal").stat().st_size, limits[1]))
    assert try_a_move(player, attempt) == 503
    wait_for_readiness(server, 503, "the database cannot be written to")
    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    wait_for_readiness(server, 200, "ok")
    assert try_a_move(player, attempt) == 200
    server.stop()


def test_postgresql_is_ready_while_it_takes_writes_and_ok_once_tasks_run(stack):
    def set_read_only(value):
        stack.query(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        stack.query("SELECT pg_reload_conf()")

    web = stack.web()
    wait_for_readiness(web, 200, "degraded")
    player = RemotePlayer(web)
    attempt = player.start("fan")
    set_read_only("on")
    stack.worker(), stack.beat()
    wait_for_readiness(web, 503, "the database cannot be written to")
    assert try_a_move(player, attempt) == 503
    set_read_only("off")
    wait_for_readiness(web, 200, "ok")
    assert try_a_move(player, attempt) == 200
