"""Production's web processes and its PostgreSQL, ended under players in mid-game."""

import signal

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.support.faults import Crowd, assert_stored_once, wait_until_gone
from tests.support.remote import RemotePlayer
from tests.support.stack import wait_until
from tests.support.table import Table


@pytest.fixture(scope="module", autouse=True)
def _unbuffered_proxy():
    """Debian's old Caddy loses buffered bodies once an upstream has been down."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CADDY_BUFFERING", "")
        yield


def test_killed_web_workers_are_replaced(production):
    web = production.running["web"]
    with Crowd(production, production.front) as crowd:
        workers = web.family()[0].children()
        assert len(workers) >= 2
        for worker in workers:
            worker.kill()
        wait_until_gone(workers)
        crowd.wait_for_moves()
    assert web.running


def test_a_killed_web_service_frees_its_port_and_loses_nothing(production):
    web = production.running["web"]
    with Crowd(production, production.front) as crowd:
        family = web.family()
        web.kill()
        wait_until_gone(family)
        web.start()
        crowd.wait_for_moves()


def test_watchers_of_a_killed_socket_process_get_the_win_that_they_missed(production):
    sockets = production.running["sockets"]
    with Crowd(production, production.front) as crowd:
        sockets.kill()
        winner = crowd.let_one_win()
        sockets.start()
        crowd.wait_until_watcher_sees(winner)
        assert crowd.watcher.connections == 2
        assert crowd.setbacks == []


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGQUIT], ids=["shut down", "crashed"])
def test_without_postgresql_the_site_says_503_and_then_recovers_by_itself(production, how):
    visitor = RemotePlayer(production.front)
    before = {process.pid for process in production.running["web"].family()[0].children()}
    with Crowd(production, production.front) as crowd:
        production.postgres.stop(how)
        try:
            wait_until(lambda: all(player.setbacks for player in crowd.players), "a refusal for each player")
            page, ready, alive = (visitor.http.get(path) for path in ("/", "/readyz", "/healthz"))
        finally:
            production.postgres.start()
        crowd.wait_for_moves()

    assert (page.status_code, ready.status_code, alive.status_code) == (503, 503, 200)
    assert "cannot reach its database" in page.text
    for reply in crowd.setbacks:
        assert (reply.status_code, reply.json()["error"]["code"]) == (503, "unavailable")
        assert int(reply.headers["Retry-After"]) > 0
    assert {process.pid for process in production.running["web"].family()[0].children()} == before
    assert all(process.running for process in production.running.values())
    runs = production.total("kabale_task_runs_total") - production.total("kabale_task_failures_total")
    wait_until(
        lambda: production.total("kabale_task_runs_total") - production.total("kabale_task_failures_total") > runs,
        "a task that succeeds",
    )


def test_an_open_page_catches_up_by_itself_after_everything_was_down(production, page_at):
    page = page_at(production.front, viewport={"width": 1280, "height": 800})
    page.goto(reverse("play", args=["fan"]))
    table, loads = Table(page).start(), []
    page.on("load", loads.append)
    with Crowd(production, production.front, size=2) as crowd:
        log = production.solution("fan", crowd.day)[:4]
        table.play(log[:2]).settled()
        for name in ("web", "sockets"):
            family = production.running[name].family()
            production.running[name].kill()
            wait_until_gone(family)
        production.redis.stop()
        production.postgres.stop(signal.SIGQUIT)
        table.play(log[2:])
        expect(page.locator(".stage[data-unsent]")).to_be_attached()

        for process in (production.postgres, production.redis, production.running["web"]):
            process.start()
        crowd.let_one_win()
        production.running["sockets"].start()
        listed = page.locator(".live-board [data-part=total]")
        expect(listed).to_have_text(str(crowd.board()["total"]), timeout=120_000)
        expect(page.locator(".stage[data-unsent]")).to_have_count(0, timeout=120_000)
    [(attempt_id,)] = production.query("SELECT id::text FROM games_attempt WHERE status = 'playing'")
    assert_stored_once(production, attempt_id, log)
    assert loads == []
