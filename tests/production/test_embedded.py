"""`kabale serve` on SQLite: killed, started twice, interrupted, and held to the contract."""

import os
import signal

import pytest

from tests.support.contract import assert_contract_holds
from tests.support.faults import Crowd, wait_until_gone
from tests.support.remote import RemotePlayer
from tests.support.stack import free_port, wait_until
from tests.support.stack.site import KABALE


@pytest.fixture(scope="module")
def server(embedded):
    return embedded.serve()


def start_a_solver(server):
    player = RemotePlayer(server)
    player.post(f"/attempts/{player.start('fan')['id']}/tip", {"at": 0})
    assert len(server.family()) > 1


def test_killed_under_load_it_has_all_that_it_acknowledged(embedded, server):
    with Crowd(embedded, server, size=6, pause=0) as crowd:
        start_a_solver(server)
        for _ in range(2):
            family = server.family()
            server.kill()
            wait_until_gone(family)
            server.start()
            crowd.wait_for_moves()
        assert crowd.setbacks
    assert embedded.query("PRAGMA integrity_check") == [("ok",)]


def test_a_second_start_on_one_folder_is_refused_and_disturbs_nobody(embedded, server):
    with Crowd(embedded, server, size=2) as crowd:
        second = embedded.launch("second", [*KABALE, "serve", "--port", free_port()], {}).start(wait=False)
        assert second.wait() == 1
        assert (
            second.log
            == f"kabale: Another site is running from {embedded.folder / 'data'}. Stop it, or set KABALE_DATA_DIR.\n"
        )
        crowd.wait_for_moves()
        assert crowd.setbacks == []


def test_ctrl_c_waits_for_no_socket_or_solver_and_leaves_no_child(embedded, server):
    with Crowd(embedded, server, size=2) as crowd:
        start_a_solver(server)
        wait_until(lambda: "Ctrl-C stops it" in server.log)
        family, said = server.family(), server.log
        os.killpg(server.pid, signal.SIGINT)  # as a terminal does
        assert server.wait() == 0
        wait_until_gone(family)
        assert server.log == said
        server.start()
        crowd.wait_for_moves()


def test_the_contract_holds(server):
    assert_contract_holds(server)
