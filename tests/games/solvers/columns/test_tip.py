from random import Random

import pytest

from benchmarks.solvers.referee import random_opening, referee
from games.engine.catalog import practice_deal
from games.engine.moves import RESIGN, UNDO, piles_of
from games.engine.playthrough import replay
from games.engine.sight import Sight
from games.solvers.catalog import solver_for
from games.solvers.columns import tip as tip_module
from games.solvers.columns.review import review
from games.solvers.columns.tip import tip
from tests.support.solving import card_moves, table_of

DEALS = [("grandfathers-clock", 1), ("grandfathers-clock", 16), ("flower-garden", 16), ("flower-garden", 3)]
each_deal = pytest.mark.parametrize("deal", [practice_deal(*deal) for deal in DEALS], ids=map(str, DEALS))


@pytest.fixture(scope="module")
def lost_game():
    """A deal that can be won, played at random until no move leads anywhere."""
    deal, random = practice_deal("grandfathers-clock", 16), Random(1)
    game = replay(deal, ())
    while tip(game.sight()).move:
        game = game.extended([random.choice(game.legal_moves())])
    assert not game.won
    return game


@each_deal
def test_following_tip_plays_the_line_that_vouches_for_the_deal(deal):
    game = referee(deal)
    assert game.won
    assert game.moves == solver_for(deal.game).prove(deal).moves


@each_deal
def test_following_tip_wins_after_moves_of_ones_own(deal):
    assert referee(deal, random_opening(deal, 3)).won


@pytest.mark.parametrize("steps", [0, tip_module.TIP_STEPS], ids=["by the way back", "by a new route"])
def test_a_player_who_keeps_shuffling_cards_about_is_still_led_to_the_win(monkeypatch, steps):
    monkeypatch.setattr(tip_module, "TIP_STEPS", steps)
    game, random, strayed = replay(practice_deal("grandfathers-clock", 16), ()), Random(2), 0
    for turn in range(300):
        position = game.position
        idle = [
            move
            for move in card_moves(position)
            if "-".join(piles_of(move)[::-1]) in card_moves(position.moved(*piles_of(move)))
        ]
        own = bool(idle) and turn < 60 and turn % 4 < 2
        strayed += own
        game = game.extended([random.choice(idle) if own else tip(game.sight()).move])
        if game.won:
            break
    assert game.won
    assert strayed > 5


def test_no_move_is_given_where_the_legal_ones_lead_nowhere():
    # 9♠ can go to and fro between the tens for ever.
    position = table_of("flower-garden", ["8S TS 9S", "JS TH", "9H KS", "JH KH", "QS QC QH KC", "QD KD"])
    assert card_moves(position) == ["t1-t2"]
    advice = tip(Sight(position))
    assert (advice.move, advice.lost) == (None, True)
    assert "no move leads anywhere" in str(advice.reason)


def test_undo_leads_back_to_the_last_position_that_could_be_won(lost_game):
    undo = tip(lost_game.sight()).undo
    assert tip(lost_game.extended([UNDO] * (undo - 1)).sight()).lost
    assert referee(lost_game.deal, lost_game.standing[:-undo]).won


def test_the_review_marks_the_move_that_lost_and_a_line_that_wins_instead(lost_game):
    log = lost_game.standing
    found = review(lost_game.deal, log)
    (remark,) = found.remarks
    assert found.lost_at == remark.at == len(log) - tip(lost_game.sight()).undo
    assert (remark.kind, remark.better[0]) == ("lost", found.better)
    assert replay(lost_game.deal, (*log[: remark.at], *remark.better)).won


def test_the_review_shows_the_win_that_was_given_up():
    deal = practice_deal("grandfathers-clock", 1)
    (remark,) = review(deal, [RESIGN]).remarks
    assert replay(deal, remark.better).won


def test_the_review_says_what_the_losing_move_spoiled():
    deal = practice_deal("flower-garden", 3)
    log = "b4-f4 b3-f4 b10-f1 b11-f3 b5-f4 t1-f1 t2-f2 b14-t5 b12-t6 t6-t4 t5-t2 b15-t6 b2-t6 b8-t6 t5-t6"
    (remark,) = review(deal, log.split()).remarks
    assert str(remark.text) == "9♣ is in the way on 10♠. After that you could not win"
