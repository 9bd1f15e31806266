from dataclasses import replace

import pytest

from games.engine.playthrough import replay
from games.solvers.answers import Level, Solvability
from games.solvers.calculation import solver
from games.solvers.calculation.simple_player import wins
from games.solvers.calculation.solver import SOLVER
from games.solvers.practice import practice_numbers
from games.solvers.vouching import find_deal, vouch
from tests.support.calculation import deal_of, simple_game


@pytest.mark.parametrize("number", range(1, 5))
def test_a_deal_with_its_stock_known_is_won(number):
    verdict = SOLVER.solve(deal_of(number))
    assert verdict.winnable
    assert replay(deal_of(number), verdict.moves).won


def test_out_of_time_is_no_verdict():
    assert SOLVER.solve(deal_of(1), out_of_time=lambda: True) == Solvability(None)


@pytest.mark.parametrize("level", Level)
def test_a_daily_is_found_at_each_level_and_its_seed_vouches_for_it_again(level):
    found = find_deal("calculation", level, b"secret")
    assert (found.level, found.par_is_fewest) == (level, False)
    assert vouch("calculation", found.seed) == found


def in_the_order_of_the_foundations():
    deal = deal_of(1)
    cards, ordered = list(deal.stock), []
    for place in range(2, 14):
        for step in range(1, 5):
            ordered.append(next(card for card in cards if card.rank % 13 == step * place % 13))
            cards.remove(ordered[-1])
    return replace(deal, stock=tuple(ordered))


def test_a_stock_in_the_order_of_the_foundations_is_as_easy_as_can_be():
    assert SOLVER.ease(in_the_order_of_the_foundations()) == 1


def test_the_exhaustive_search_gives_a_whole_win_where_no_beam_does(monkeypatch):
    monkeypatch.setattr(solver, "WIDTHS", ())
    deal = in_the_order_of_the_foundations()
    late_start = replace(deal, stock=deal.stock[4:] + deal.stock[:4][::-1])
    late_end = replace(deal, stock=deal.stock[:40] + deal.stock[:39:-1])
    assert replay(late_end, SOLVER.solve(late_end).moves).won
    monkeypatch.setattr(solver, "EXHAUSTIVE_STEPS", 50)
    assert SOLVER.solve(late_start) == Solvability(None)


def test_the_quick_simple_player_wins_the_same_games_as_it_does_through_the_engine():
    numbers = [*range(1, 15), *practice_numbers("calculation", Level.EASY)[:15]]
    quick = [wins([card.rank for card in deal_of(number).stock], lambda: 0) for number in numbers]
    assert quick == [simple_game(number).won for number in numbers]
    assert set(quick) == {True, False}
