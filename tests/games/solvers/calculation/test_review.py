from dataclasses import replace
from functools import cache

from games.engine.moves import RESIGN, TURN, UNDO
from games.engine.playthrough import replay
from games.solvers.calculation import review as reviewing
from games.solvers.calculation.solver import SOLVER
from tests.support.calculation import deal_of, simple_game, tips_win

review = SOLVER.review


@cache
def simple_reviews():
    return [(game, review(game.deal, game.standing)) for game in map(simple_game, range(1, 13))]


def test_tips_own_win_runs_from_a_good_chance_to_certainty_without_a_bad_move():
    deal, moves = tips_win()
    found = review(deal, moves)
    assert len(found.chances) == len(moves) + 1
    assert (0.9 < found.chances[0] < 1, found.chances[-1], found.lost_at) == (True, 1, None)
    assert {remark.kind for remark in found.remarks} <= {"bad_luck"}


def test_a_lost_game_leads_with_the_move_that_cost_most_and_still_marks_the_proven_loss():
    lost, earlier = [(game, found) for game, found in simple_reviews() if not game.won], 0
    for game, found in lost:
        by_fall = sorted(range(len(game.standing)), key=lambda at: found.chances[at + 1] - found.chances[at])
        costliest = next(
            at
            for at in by_fall
            if game.standing[at] not in (TURN, SOLVER.tip(replay(game.deal, game.standing[:at]).sight()).move)
        )
        assert found.remarks[found.lead].at == found.lost_at == costliest
        proven = found.remarks[-1].at
        before, after = (replay(game.deal, game.standing[: proven + more]) for more in (0, 1))
        assert (SOLVER.tip(before.sight()).lost, SOLVER.tip(after.sight()).lost) == (False, True)
        earlier += found.lost_at < proven
    assert earlier


def test_the_plans_are_those_that_tip_would_have_shown():
    game, found = simple_reviews()[0]
    for at in range(1, 40, 3):
        assert found.plans[at] == SOLVER.tip(replay(game.deal, game.standing[:at]).sight()).plan != {}


def test_a_turn_can_be_bad_luck_and_only_a_card_move_a_bad_move():
    kinds = {
        (game.standing[remark.at] == TURN, remark.kind) for game, found in simple_reviews() for remark in found.remarks
    }
    assert kinds == {(True, "bad_luck"), (False, "mistake"), (False, "lost"), (False, "needless")}


def test_the_better_move_is_legal_and_keeps_a_better_chance():
    for game, found in simple_reviews()[:4]:
        for remark in (remark for remark in found.remarks if remark.kind in ("mistake", "lost")):
            instead = review(game.deal, game.standing[: remark.at] + remark.better)
            assert instead.chances[-1] > found.chances[remark.at + 1]


def test_cards_never_turned_change_nothing():
    game = simple_game(3, 20)
    other = replace(game.deal, stock=game.deal.stock[:20] + game.deal.stock[:19:-1])
    assert review(other, [*game.standing, RESIGN]) == review(game.deal, [*game.standing, RESIGN])


def test_an_undo_brings_back_the_chance_and_its_move_gets_no_remark():
    game, found = next(pair for pair in simple_reviews() if pair[1].better)
    undone = review(game.deal, [*game.standing[: found.lost_at + 1], UNDO])
    assert undone.chances[-2:] == (found.chances[found.lost_at + 1], found.chances[found.lost_at])
    assert undone.lost_at is None
    assert all(remark.at < found.lost_at for remark in undone.remarks)


def test_past_the_limit_on_undone_moves_the_moves_that_stand_are_still_reviewed(monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_SIDE_MOVES", 2)
    game, found = simple_reviews()[0]
    detours = [TURN, "h-w1", UNDO, UNDO] * 3
    assert review(game.deal, [*detours, *game.standing]).chances[len(detours) :] == found.chances


def test_resigning_a_good_game_is_remarked_on():
    (remark,) = review(deal_of(1), [TURN, RESIGN]).remarks
    assert (remark.at, remark.kind, len(remark.better)) == (1, "mistake", 1)


def test_an_empty_log_has_one_chance():
    assert len(review(deal_of(1), []).chances) == 1
