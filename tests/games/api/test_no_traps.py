"""What a player could lose without having been told."""

from datetime import timedelta

import pytest

from games.engine.catalog import GAMES
from games.engine.moves import is_move_up, read_log
from leaderboards.services.rebuilding import rebuild
from tests.support.playing import Visitor, make_daily, took_a_while


@pytest.mark.parametrize("game", GAMES)
def test_a_daily_left_with_only_cards_to_play_up_is_a_win_at_the_close(db, time_machine, game):
    daily, finished, early = make_daily(game), Visitor(), Visitor()
    log = read_log(daily.solution)
    last_choice = max(at for at, move in enumerate(log) if not is_move_up(move))
    left = finished.play(took_a_while(finished.start(game)), *log[: last_choice + 1])
    begun = early.play(early.start(game), *log[:2])
    assert left["status"] == "playing"
    time_machine.move_to(daily.closes_at + timedelta(seconds=1))
    won = finished.reload(left)
    assert (won["status"], won["score"]["net"], won["score"]["time_ms"]) == ("won", 52, left["score"]["time_ms"])
    assert finished.get("/me").json()["streak"] == 1
    assert (early.reload(begun)["status"], early.reload(begun)["log"]) == ("ended", log[:2])
    assert list(rebuild(mend=False)) == []


def test_with_one_legal_move_a_ranked_tip_names_it_and_is_free(db):
    make_daily("calculation")
    guest = Visitor()
    attempt = guest.start("calculation")
    assert guest.tip(attempt).json() == {
        "move": "turn",
        "reason": "all you can do is turn a card",
        "helps": 0,
        "lost": False,
        "undo": None,
        "plan": {},
        "foundations": [],
    }
    assert guest.tip(guest.play(attempt, "turn")).json()["helps"] == guest.reload(attempt)["tips"] == 1
