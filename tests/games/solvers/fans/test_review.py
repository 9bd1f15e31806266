from dataclasses import replace

import pytest

from benchmarks.solvers.referee import random_opening, referee
from games.engine.catalog import practice_deal
from games.engine.moves import REDEAL, RESIGN, UNDO
from games.engine.playthrough import replay
from games.solvers.catalog import solver_for
from games.solvers.fans.review import review
from games.solvers.fans.tip import tip

WINNABLE, HOPELESS = practice_deal("fan", 1), practice_deal("fan", 3)


def lost_games():
    for number in range(1, 41):
        deal = practice_deal("fan", number)
        log = (*random_opening(deal, 25), RESIGN)
        if not tip(replay(deal, ()).sight()).lost and tip(replay(deal, log).sight()).lost:
            yield deal, log


def kinds(found):
    return [remark.kind for remark in found.remarks]


def test_it_marks_the_very_move_that_lost_and_a_line_that_wins_instead():
    games = list(lost_games())
    assert len(games) > 5
    for deal, log in games:
        found = review(deal, log)
        (remark,) = found.remarks
        assert (remark.at, remark.kind, remark.better[0]) == (found.lost_at, "lost", found.better)
        assert replay(deal, (*log[: found.lost_at], *remark.better)).won
        assert tip(replay(deal, log[: found.lost_at + 1]).sight()).lost
        assert found.chances == ()


def test_a_losing_move_that_was_taken_back_is_not_the_one():
    deal, log = next(lost_games())
    at = review(deal, log).lost_at
    assert review(deal, (*log[: at + 1], UNDO, *log[at:])).lost_at == at + 2


def test_giving_up_a_game_that_could_be_won_shows_the_win():
    found = review(WINNABLE, [RESIGN])
    assert (found.lost_at, kinds(found)) == (None, ["mistake"])
    assert replay(WINNABLE, found.remarks[0].better).won


def test_a_deal_that_never_could_be_won_blames_no_move_but_shows_the_most_cards_up():
    found = review(HOPELESS, [RESIGN])
    assert (found.lost_at, kinds(found)) == (None, ["bad_luck", "mistake"])
    most = replay(HOPELESS, found.remarks[1].better).position.cards_up
    assert f"{most} cards up" in str(found.remarks[1].text)


def test_a_game_with_no_entry_has_no_remark():
    assert review(HOPELESS, []).remarks == review(WINNABLE, []).remarks == ()


def test_a_win_in_par_has_no_needless_build():
    assert review(WINNABLE, solver_for("fan").prove(WINNABLE).moves).remarks == ()


def test_an_early_redeal_is_a_mistake_and_the_line_shows_what_was_possible():
    deal = practice_deal("la-belle-lucie", 13)
    remark = review(deal, [REDEAL, RESIGN]).remarks[0]
    possible = replay(deal, remark.better).position.cards_up
    assert (remark.at, remark.kind, remark.better[-1]) == (0, "mistake", REDEAL)
    assert str(remark.text) == f"you redealt too soon: you could have had {possible} cards up, not 0"


@pytest.mark.parametrize("game", ["trefoil", "la-belle-lucie"])
def test_who_follows_tip_is_blamed_for_nothing_and_the_chance_moves_only_at_redeals(game):
    for number in range(1, 9):
        deal = practice_deal(game, number)
        played = referee(deal)
        found = review(deal, played.moves)
        assert "mistake" not in kinds(found)
        assert len(found.chances) == len(played.moves) + 1
        assert found.chances[-1] == played.won
        changes = {move for at, move in enumerate(played.moves) if found.chances[at] != found.chances[at + 1]}
        assert changes <= {REDEAL}
        if not played.won:
            assert (found.lost_at, found.better, found.remarks[found.lead].kind) == (None, None, "bad_luck")


def test_every_better_line_is_legal_where_it_is_shown():
    remarks = 0
    for number in range(1, 16):
        deal = practice_deal("trefoil", number)
        log = (*random_opening(deal, 40), RESIGN)
        for remark in review(deal, log).remarks:
            assert replay(deal, (*log[: remark.at], *remark.better)).standing[remark.at :] == remark.better
            remarks += bool(remark.better)
    assert remarks > 10


def test_a_redeal_that_was_not_seen_changes_nothing():
    deal, other = practice_deal("trefoil", 1), practice_deal("trefoil", 2)
    log = [REDEAL, replay(deal, [REDEAL]).legal_moves()[0], RESIGN]
    assert review(deal, log) == review(replace(deal, redeals=(deal.redeals[0], other.redeals[1])), log)


def test_a_serious_mistake_leads_though_slight_ones_came_after_it():
    log = ["t2-f1", "t18-f4", "t12-f4", "t12-t17", "t16-t5", "t8-t16", RESIGN]
    found = review(practice_deal("la-belle-lucie", 4), log)
    assert [remark.at for remark in found.remarks] == [3, 4, 5, 6]
    assert found.remarks[found.lead].at == 3
    assert str(found.remarks[found.lead].text).endswith("Your chance fell from 21% to 17%")
