"""A league's tournament and wall on real processes, with two workers and each part taken away in turn."""

import signal
from collections import Counter
from contextlib import ExitStack
from functools import partial

import pytest

from tests.support.remote import RemotePlayer, Watcher
from tests.support.social import solve_race
from tests.support.stack import wait_until
from tests.support.threads import at_once
from tests.support.tournaments import hurry, let_think, plan_for

pytestmark = pytest.mark.waits

FILL = (
    "INSERT INTO races_entrant (tournament_id, alias, has_left) SELECT %s, 'Gone', false FROM generate_series(1, 197)"
)


@pytest.fixture(scope="module")
def web(stack):
    return stack.web()


def test_a_crowd_that_joins_at_once_gets_only_the_seats_that_are_left(stack, web):
    cup = RemotePlayer(web).sign_up().post("/tournaments", plan_for())["id"]
    stack.query(FILL, cup)
    joins = at_once(*(partial(RemotePlayer(web).offer, f"/tournaments/{cup}/join") for _ in range(8)))
    assert Counter(reply.status_code for reply in joins) == {200: 3, 409: 5}
    stack.query("UPDATE races_tournament SET ended_at = now()")


def test_a_tournament_stays_whole_when_the_workers_redis_the_sockets_and_the_database_go_down(stack, web):
    workers, _beat, sockets = [stack.worker(), stack.worker()], stack.beat(), stack.sockets()
    ada, bo = players = [RemotePlayer(web).sign_up() for _ in range(2)]
    league = ada.post("/leagues", {"name": "Third Floor"})
    bo.post("/leagues/join", {"invite": league["invite"]})
    secret = ada.post(f"/leagues/{league['id']}/wall")["url"].split("/")[-2]
    cup = ada.post("/tournaments", plan_for(league=league["id"], weekly=True))["id"]
    path = f"/tournaments/{cup}"
    for player in players:
        player.post(f"{path}/join")

    with ExitStack() as endings:
        page = endings.enter_context(Watcher(sockets, f"/ws{path}", bo))
        wall = endings.enter_context(Watcher(sockets, f"/ws/wall/{secret}"))

        def win(player, number):
            race_id = page.wait_for(lambda tournament: tournament["round"] == number)["races"][-1]
            let_think(stack, race_id, minutes=3)
            player.play(player.get(f"/attempts/{player.get(path)['attempt']}"), *solve_race(stack, race_id))
            return race_id

        hurry(stack, cup)
        race_id = win(ada, 1)
        for worker in workers:
            worker.stop(signal.SIGKILL)
        stack.redis.stop()
        sockets.kill()
        # Bo has closed the tab. It is for a worker to find that out.
        stack.query("UPDATE games_attempt SET ended_at = ended_at - interval '1 minute' WHERE mode = 'race'")
        stack.redis.start()
        for process in (*workers, sockets):
            process.start(False)
        wait_until(lambda: ada.get(f"/races/{race_id}")["status"] == "over", "the round's end")

        hurry(stack, cup)
        page.wait_for(lambda tournament: len(tournament["races"]) == 2)
        stack.postgres.stop()
        stack.postgres.start()
        win(bo, 2)
        ada.play(ada.get(f"/attempts/{ada.get(path)['attempt']}"), "resign")
        ended = page.wait_for(lambda tournament: tournament["status"] == "over")
        wall.wait_for(lambda screen: "tournament-podium" in screen["html"])

    assert ended == {"type": "tournament", **bo.get(path)}
    assert [(line["player"], line["points"]) for line in ended["players"]] == [(ada.name, 920), (bo.name, 840)]
    dealt = "SELECT count(*), count(DISTINCT cards) FROM games_attempt WHERE mode = 'race'"
    assert stack.query(dealt) == [(4, 2)]
    assert stack.query("SELECT count(*) FROM races_tournament WHERE weekly") == [(2,)]
