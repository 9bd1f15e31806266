from collections import Counter

import pytest

from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.advice import advise, outlook_of
from games.solvers.calculation.exact import any_plan, way_on
from games.solvers.calculation.table import END_SLOTS, RankTable
from games.solvers.calculation.value import value
from tests.support.calculation import comes_out, simple_game, small_table

PLENTY = 100_000


@pytest.mark.slow
def test_there_is_a_plan_just_when_some_order_of_the_stock_wins():
    verdicts = Counter()
    for seed in range(250):
        table, _stock = small_table(seed, 16)
        plan = any_plan(table, steps(PLENTY))
        assert (plan is not None) == comes_out(table), table
        assert plan is None or (plan.table(0) == table and value(plan) is not None)
        verdicts[plan is None] += 1
    assert min(verdicts[True], verdicts[False]) > 30


def test_there_is_a_way_on_just_when_the_cards_known_to_come_allow_a_win():
    for seed in range(250):
        table, stock = small_table(seed, 16)
        coming = stock[: 1 + seed % 5]
        assert (way_on(table, coming, steps(PLENTY)) is not None) == comes_out(table, coming), (table, coming)


def test_a_king_that_comes_too_soon_loses_when_every_waste_waits():
    needs_an_eight = RankTable((7, *END_SLOTS[1:]), ((9,), (10,), (11,), (12,)))
    assert way_on(needs_an_eight, (8, 13), steps(PLENTY)) is not None
    assert way_on(needs_an_eight, (13, 8), steps(PLENTY)) is None


def test_advice_says_lost_just_when_it_is_so_and_otherwise_keeps_a_win_possible():
    for seed in range(250):
        table, stock = small_table(seed, 16)
        table = table.turned(stock[0]) if stock else table
        advice = advise(outlook_of(table))
        assert advice.lost == (not comes_out(table)), table
        assert advice.lost or comes_out(advice.after.table), table


def test_a_search_out_of_steps_gives_no_verdict():
    table = RankTable.of(simple_game(1, 12).position)
    with pytest.raises(OutOfBudgetError):
        any_plan(table, steps(2))
