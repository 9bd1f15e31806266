"""From an empty database to a closed day's points, with nothing but the wheel and docker-compose.yml's commands."""

import os
import re
import subprocess
import sys
import time
from datetime import date, timedelta

import pytest

from kabale.days import times_of
from tests.support.compose import Composed
from tests.support.faults import names_on
from tests.support.recomputing import points_of
from tests.support.remote import RemotePlayer, Watcher
from tests.support.services import skipping_if_missing
from tests.support.stack import wait_until
from tests.support.stack.processes import ROOT, hand_over

pytestmark = pytest.mark.waits


class Empty(Composed):
    template = "template0"

    def _prepare(self):
        hand_over(self.folder)
        preparing = self.service("prepare").start(wait=False)
        assert preparing.wait() == 0, preparing.log


@pytest.fixture(scope="module")
def new_site(each_installation):
    with skipping_if_missing(), Empty(each_installation, KABALE_GAMES="fan", KABALE_RATE_LIMITS="off") as site:
        yield site


def restart_at(site, moment):
    """Only time-machine is lent to the processes, from a folder of its own."""
    clock, ahead = site.folder / "clock", moment.timestamp() - time.time()
    site.installation.lend("time-machine", clock)
    travel = f"import time, time_machine\ntime_machine.travel(time.time() + {ahead}).start()\n"
    (clock / "sitecustomize.py").write_text(travel)
    hand_over(clock)
    for process in site.running.values():
        process.stop()
    for name in site.running:
        site.running[name] = site.service(name, PYTHONPATH=str(clock)).start(wait=False)
    for process in site.running.values():
        process.wait_until_ready()


def test_no_process_is_roots_or_the_checkouts(new_site):
    for process in new_site.running.values():
        assert process.family()[0].uids().effective != 0
        assert process.argv[0] == str(new_site.installation.programs / "kabale")
        assert "PYTHONPATH" not in process.env


def test_the_workflows_guest_wins_a_game(new_site):
    env = os.environ | {"SSL_CERT_FILE": str(new_site.front.authority), "no_proxy": "localhost"}
    told = subprocess.check_output([sys.executable, ROOT / ".ci/play.py", new_site.front.url], env=env, text=True)
    assert told.startswith("won")


def test_celery_makes_the_deals_a_win_reaches_a_socket_and_the_closed_day_gives_its_points(new_site):
    player = RemotePlayer(new_site.front).sign_up()
    attempt = player.start("fan")
    day = date.fromisoformat(attempt["day"])
    # A visit makes only that day's deal, so one further ahead is the worker's.
    ahead, tasks = "SELECT 1 FROM games_daily WHERE day > %s", [new_site.running[name] for name in ("worker", "beat")]
    wait_until(lambda: all(each.wait_until_ready() for each in tasks) and new_site.query(ahead, day + timedelta(1)))

    with Watcher(new_site.front, f"/ws/leaderboards/fan/{day}") as watcher:
        new_site.let_players_think()
        assert player.play(attempt, *new_site.solution("fan", day))["status"] == "won"
        watcher.wait_for(lambda board: player.name in names_on(board))

    def points():
        season = player.get(f"/seasons/fan/{day:%G-W%V}")
        return [line["points"] for line in season["entries"] if line["player"] == player.name]

    assert points() == []
    restart_at(new_site, times_of(day).closes_at + timedelta(minutes=1))
    board = player.get(f"/leaderboards/fan/{day}")
    mine, *house = ((line["cards_up"], line["helps"], line["moves"]) for line in (board["me"], *board["house"]))
    assert len(house) == 3
    assert wait_until(points, "the week's points") == [points_of({"me": mine}, house)["me"]]
    assert player.start("fan")["day"] == str(day + timedelta(1))
    assert all(process.running for process in new_site.running.values())
    assert re.findall(r'.*(?:"level": "error"|Traceback).*', "".join(each.log for each in new_site.processes)) == []
