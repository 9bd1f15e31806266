from random import Random

import pytest

from benchmarks.solvers.referee import random_opening, referee
from games.engine.catalog import practice_deal
from games.engine.moves import REDEAL, UNDO
from games.engine.playthrough import replay
from games.engine.sight import Sight
from games.solvers.budget import steps
from games.solvers.fans import tip as tip_module
from games.solvers.fans.layout import Layout
from games.solvers.fans.search import find_builds
from games.solvers.fans.tip import tip
from games.solvers.fans.whole_deal import best_plans_win
from tests.support.solving import table_of


def winnable(game):
    return find_builds(Layout.of(game.position), steps(10**6)) is not None


def test_following_tip_wins_every_position_that_can_be_won_and_it_says_when_none_can():
    verdicts = []
    for number in range(1, 81):
        deal = practice_deal("fan", number)
        opening = random_opening(deal, 5)
        verdicts.append(winnable(replay(deal, opening)))
        game = referee(deal, opening)
        assert (game.won, game.said_lost) == (verdicts[-1], not verdicts[-1])
        assert game.won or game.moves == opening
    assert 15 < sum(verdicts) < 65


def test_undo_leads_back_to_the_last_position_that_could_be_won():
    offered = []
    for number in range(1, 61):
        deal = practice_deal("fan", number)
        game = replay(deal, random_opening(deal, 25))
        advice = tip(game.sight())
        if advice.lost and advice.undo:
            assert winnable(game.extended([UNDO] * advice.undo))
            assert not winnable(game.extended([UNDO] * (advice.undo - 1)))
            offered.append(advice.undo)
        elif advice.lost:
            assert not winnable(replay(deal, ()))
    assert len(set(offered)) > 3


def test_a_last_layout_that_never_could_be_won_is_undone_to_before_its_redeal():
    game = replay(practice_deal("la-belle-lucie", 1), [REDEAL, REDEAL])
    game = game.extended(game.legal_moves()[:1])
    advice = tip(game.sight())
    assert (advice.lost, advice.undo) == (True, 2)
    assert "this redeal left no way to win" in str(advice.reason)
    assert not tip(game.extended([UNDO, UNDO]).sight()).lost


@pytest.mark.parametrize("game", ["trefoil", "la-belle-lucie"])
def test_asking_at_every_move_ends_as_the_first_plan_of_each_layout_does(game):
    deals = [practice_deal(game, number) for number in range(1, 31)]
    wins = [referee(deal).won for deal in deals]
    assert wins == list(map(best_plans_win, deals))
    assert any(wins)


@pytest.mark.parametrize("game", ["fan", "trefoil", "la-belle-lucie"])
def test_the_move_is_legal_and_missing_only_when_none_is(game):
    random = Random(game)
    for number in range(1, 6):
        played = replay(practice_deal(game, number), ())
        while legal := played.legal_moves():
            assert tip(played.sight()).move in legal
            played = played.extended([random.choice(legal)])
        assert tip(played.sight()).move is None


@pytest.mark.parametrize(
    ("fans", "move", "reason"),
    [
        (["KS"], "t1-f4", "K♠ can go up"),
        (["KH KS"], "t1-f4", "K♠ goes up and frees K♥"),
        (["JS QS", "KS"], "t1-t2", "this frees J♠, which can go up"),
        (["TS JS QS", "KS"], "t1-t2", "this gets you closer to 10♠, which can go up"),
        (["KH QS", "TH JS QH", "KS", "JH"], "t1-t3", "then Q♥ can go on K♥. The aim is to get J♠ up"),
    ],
)
def test_the_reason_states_a_fact_of_the_table(fans, move, reason):
    advice = tip(Sight(table_of("trefoil", fans)))
    assert (advice.move, str(advice.reason)) == (move, reason)


def test_it_redeals_when_nothing_more_can_go_up():
    advice = tip(Sight(table_of("trefoil", ["QS KS"], redeals=1)))
    assert (advice.move, str(advice.reason), advice.lost) == (REDEAL, "nothing more can go up. Redeal", False)


def test_it_holds_a_card_back_where_that_makes_the_better_redeal():
    # Four cards lie as 3 + 1, which comes out more often than the one fan of three that K♥ would leave.
    advice = tip(Sight(table_of("trefoil", ["JS QS KS", "KH"], redeals=1)))
    assert advice.move == REDEAL
    assert str(advice.reason).startswith("more cards could go up")


def test_out_of_steps_it_does_not_call_the_game_lost(monkeypatch):
    monkeypatch.setattr(tip_module, "DECIDING_STEPS", 0)
    advice = tip(replay(practice_deal("fan", 3), ()).sight())
    assert advice.move
    assert not advice.lost
    assert str(advice.reason).startswith("Tip sees no way to win")
