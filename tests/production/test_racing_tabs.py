"""Real threads against a real server: embedded on SQLite, and two web processes on PostgreSQL."""

from functools import partial
from itertools import count

import httpx
import pytest

from tests.support.playing import PASSWORD
from tests.support.threads import at_once

TABS = 6
_numbers = count(1)


@pytest.fixture(scope="module")
def processes(stack):
    return [stack.web().url for _process in range(2)]


class Browser:
    """One account, whose tabs are spread over the site's processes."""

    def __init__(self, client, addresses):
        self.client, self.addresses, self.name = client, addresses, f"racer{next(_numbers)}"
        self.get("/me")
        form = {"username": self.name, "password1": PASSWORD, "password2": PASSWORD}
        assert client.post(f"{addresses[0]}/accounts/signup/", data=form, headers=self._csrf()).status_code == 302

    def _csrf(self):
        return {"X-CSRFToken": self.client.cookies["csrftoken"]}

    def get(self, path):
        return self.client.get(f"{self.addresses[0]}/api/v1{path}").json()

    def post(self, path, body, tab=0):
        address = self.addresses[tab % len(self.addresses)]
        return self.client.post(f"{address}/api/v1{path}", json=body, headers=self._csrf())

    def race(self, *requests):
        return at_once(*(partial(self.post, path, body, tab) for tab, (path, body) in enumerate(requests)))


@pytest.fixture(params=[pytest.param("sqlite", marks=pytest.mark.django_db(transaction=True)), "postgresql"])
def browser_of_tabs(request):
    addresses = [request.getfixturevalue("site")] if request.param == "sqlite" else request.getfixturevalue("processes")
    with httpx.Client(timeout=60, trust_env=False) as client:
        yield Browser(client, addresses)


def statuses(replies):
    return sorted(reply.status_code for reply in replies)


def test_racing_tabs_leave_one_attempt_one_log_and_one_result(browser_of_tabs):
    ada = browser_of_tabs
    starts = ada.race(*[("/attempts", {"game": "calculation", "mode": "daily"})] * TABS)
    assert statuses(starts) == [200] * (TABS - 1) + [201]
    [(attempt, day)] = {(reply.json()["id"], reply.json()["day"]) for reply in starts}
    moves, log = f"/attempts/{attempt}/moves", []

    for _card in range(8):
        assert statuses(ada.race(*[(moves, {"at": len(log), "moves": ["turn"]})] * TABS)) == [200] * TABS
        log.append("turn")
        tips = ada.race(*[(f"/attempts/{attempt}/tip", {"at": len(log)})] * 3)
        assert len({reply.text for reply in tips}) == 1
        rivals = ada.race(*[(moves, {"at": len(log), "moves": [f"h-w{waste}"]}) for waste in (1, 2, 3, 4)])
        assert statuses(rivals) == [200, 409, 409, 409]
        log.append(next(f"h-w{waste}" for waste, reply in enumerate(rivals, 1) if reply.is_success))
        assert all(reply.json().get("attempt", reply.json())["log"] == log for reply in rivals)

    assert statuses(ada.race(*[(moves, {"at": len(log), "moves": ["resign"]})] * TABS)) == [200] * TABS
    [kept] = ada.get("/me/export")["withheld"]
    assert (kept["moves"], len(kept["arrivals"]), len(kept["tips"])) == ([*log, "resign"], 17, 8)
    board = ada.get(f"/leaderboards/calculation/{day}")
    assert (board["total"], [(line["player"], line["helps"]) for line in board["entries"]]) == (1, [(ada.name, 8)])


def test_workers_that_stock_at_once_on_postgresql_leave_one_deal_a_day(stack):
    seeds = stack.python(
        """
from datetime import date
from games.services.dailies import make_daily
from tests.support.threads import at_once
print(*at_once(*[lambda: make_daily("grandfathers-clock", date(2100, 1, 4)).seed] * 4))
""",
        KABALE_GAMES="grandfathers-clock",
    )
    assert [(seed,) for seed in set(seeds.split())] == stack.postgres.query(
        "SELECT seed FROM games_daily WHERE day = '2100-01-04'"
    )
