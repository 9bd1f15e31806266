import pytest

from games.engine.catalog import GAMES
from games.engine.playthrough import replay
from games.models import Attempt
from tests.support.playing import refusal
from tests.support.recorded import RECORDED, recorded_game


@pytest.fixture
def held(guest):
    """Calculation, with the first card in hand."""
    return guest.play(guest.start("calculation"), "turn")


def send(visitor, attempt, at, moves, **more):
    return visitor.post(f"/attempts/{attempt['id']}/moves", {"at": at, "moves": moves, **more})


def stored():
    return Attempt.objects.values().get()


@pytest.mark.parametrize("game", GAMES)
def test_a_recorded_game_is_won_with_its_score(guest, game):
    recorded = RECORDED[game]
    attempt = guest.play(guest.start(game, "practice", number=recorded["number"]), *recorded_game(game)[1])
    assert (attempt["status"], attempt["legal"], attempt["log"]) == ("won", [], recorded["log"].split())
    score = [attempt["score"][key] for key in ("net", "cards_up", "helps", "moves")]
    assert score == [52 - 3 * recorded["helps"], 52, recorded["helps"], recorded["moves"]]


def test_the_reply_is_the_engines_position_with_its_legal_moves(guest, held, dailies):
    game = replay(dailies["calculation"].deal, ["turn", "h-w2"])
    attempt = guest.play(held, " H-W2 ")
    assert (attempt["log"], attempt["legal"]) == (["turn", "h-w2"], game.legal_moves())
    assert attempt["position"] == game.position.to_json()


def test_no_score_time_or_position_is_taken_from_the_client(guest, held):
    claims = {"status": "won", "score": {"cards_up": 52, "time_ms": 10**9}, "position": {"stock": 0}, "cards_up": 52}
    attempt = send(guest, held, 1, ["resign"], **claims).json()
    assert (attempt["status"], attempt["score"]["cards_up"], attempt["position"]) == ("ended", 4, held["position"])
    assert attempt["score"]["time_ms"] < 10**9


def test_each_arrival_and_tip_is_stored_with_its_time(guest, dailies, time_machine):
    time_machine.move_to(dailies["calculation"].opens_at, tick=False)
    attempt = guest.start("calculation")
    for moves in (["turn"], ["h-w1", "turn"]):
        time_machine.shift(2)
        attempt = guest.play(attempt, *moves)
    time_machine.shift(1)
    guest.tip(attempt)
    row = Attempt.objects.get()
    assert (row.appends, row.tips, row.time_ms) == ([(2000, 1), (4000, 2)], [[3, 5000]], 4000)


def test_the_same_request_again_changes_nothing_even_after_the_end(guest, held):
    guest.play(guest.play(held, "h-w1", "turn"), "resign")
    before = stored()
    for at, moves in ((0, ["turn"]), (1, ["h-w1", "turn"]), (3, ["resign"])):
        response = send(guest, held, at, moves)
        assert (response.status_code, response.json()["status"]) == (200, "ended")
    assert stored() == before


@pytest.mark.parametrize(("at", "moves"), [(0, ["h-w1"]), (0, ["turn", "h-w1"]), (2, ["h-w1"]), (10**30, ["undo"])])
def test_any_other_wrong_place_is_409_with_the_current_attempt(guest, held, at, moves):
    response = send(guest, held, at, moves)
    assert refusal(response) == (409, "out_of_step")
    assert response.json()["attempt"]["log"] == ["turn"]


def test_the_end_is_final(guest, held):
    response = guest.offer(guest.play(held, "resign"), "undo")
    assert refusal(response) == (409, "over")
    assert response.json()["attempt"]["status"] == "ended"


@pytest.mark.parametrize(
    ("moves", "code", "index"),
    [
        (["turn"], "illegal", 0),
        (["h-w1", "w1-w2"], "illegal", 1),
        (["h-w1", "undo", "shuffle"], "illegal", 2),
        (["w1-w2", "shuffle"], "illegal", 0),
        (["resign", "undo"], "illegal", 1),
        (["h-w1", "\0\ud800"], "illegal", 1),
        (["h-w1", 7], "invalid", 1),
        (["h-w1", "turn", "h-w1"], "reveal_not_last", 1),
        (["h-w1", "turn", "shuffle"], "reveal_not_last", 1),
        (["h-w1", "turn", "resign"], "reveal_not_last", 1),
    ],
)
def test_a_bad_entry_is_422_with_its_index_and_nothing_is_stored(guest, held, moves, code, index):
    before = stored()
    response = guest.offer(held, *moves)
    assert (*refusal(response), response.json()["error"]["index"]) == (422, code, index)
    assert stored() == before


@pytest.mark.parametrize(("at", "moves"), [(-1, ["turn"]), ("1", ["h-w1"]), (True, ["h-w1"]), (1, []), (1, "h-w1")])
def test_a_misshapen_request_is_422(guest, held, at, moves):
    assert refusal(send(guest, held, at, moves)) == (422, "invalid")


def test_a_request_holds_500_entries_and_a_log_5000_and_resign_always_fits(guest, held):
    to_and_fro = ["h-w1", "undo"] * 250
    assert refusal(guest.offer(held, *to_and_fro, "h-w1")) == (422, "invalid")
    for _request in range(9):
        held = guest.play(held, *to_and_fro)
    overfull = guest.offer(held, *to_and_fro)
    assert (*refusal(overfull), overfull.json()["error"]["index"]) == (422, "log_full", 499)
    full = guest.play(held, *to_and_fro[:-1])
    assert refusal(guest.offer(full, "undo")) == (422, "log_full")
    assert len(guest.play(full, "resign")["log"]) == 5_001


def test_a_tip_costs_one_help_for_each_place_in_the_log(guest, held):
    tip = guest.tip(held).json()
    assert tip["move"] in held["legal"]
    assert tip["helps"] == 1
    assert guest.tip(held).json() == tip
    back_again = guest.play(held, "h-w1", "undo")
    assert guest.tip(back_again).json() == tip | {"helps": 2}
    assert guest.play(back_again, "resign")["score"]["helps"] == 2


def test_a_tip_at_a_wrong_place_or_after_the_end_is_409_and_free(guest, held):
    assert refusal(guest.tip({**held, "log": []})) == (409, "out_of_step")
    assert refusal(guest.tip(guest.play(held, "resign"))) == (409, "over")
    assert guest.reload(held)["score"]["helps"] == 0
