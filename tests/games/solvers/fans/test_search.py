from functools import cache
from random import Random

import pytest

from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.fans.layout import ALL, BIT, Layout, each
from games.solvers.fans.plans import best_plan, chance
from games.solvers.fans.search import built, find_builds, moves_of, stops, trimmed
from games.solvers.fans.whole_deal import fewest_builds
from tests.support.solving import fan_moves, fewest_moves_by_cards_left, played, small_fans, table_of

both_kinds = pytest.mark.parametrize("game", ["fan", "la-belle-lucie"])
TABLES = 150


def plenty():
    return steps(10**6)


@cache
def searched_plainly(game):
    """Small tables, some in mid-game, each with the fewest moves to every set of cards that can be up."""
    random, found = Random(game), []
    while len(found) < TABLES:
        position = small_fans(game, random)
        for _move in range(random.choice((0, 0, 1, 3))):
            position = played(position, random.sample(moves := fan_moves(position), min(1, len(moves))), fan_moves)
        if fewest := fewest_moves_by_cards_left(position):
            by_up = {ALL - sum(map(BIT.get, left)): moves for left, moves in fewest.items()}
            found.append((position, Layout.of(position), by_up))
    return found


@both_kinds
@pytest.mark.slow
def test_the_pruned_search_wins_just_where_a_plain_one_does(game):
    wins = 0
    for position, layout, fewest in searched_plainly(game):
        builds = find_builds(layout, plenty())
        assert (builds is not None) == (ALL in fewest), position
        if builds is not None:
            assert played(position, moves_of(layout, builds), fan_moves).won
            wins += 1
    assert 0.1 < wins / TABLES < 0.9


@both_kinds
def test_every_set_of_cards_that_can_be_up_is_found_with_a_way_there(game):
    for position, layout, fewest in searched_plainly(game):
        ways = dict(stops(layout, plenty(), int.bit_count))
        assert ways.keys() == fewest.keys(), position
        for up, builds in list(ways.items())[:5]:
            assert Layout.of(played(position, moves_of(layout, builds, up), fan_moves)).up == up


@both_kinds
def test_par_is_the_length_of_the_shortest_win(game):
    for position, layout, fewest in searched_plainly(game):
        builds = fewest_builds(layout, plenty())
        assert (None if builds is None else len(list(moves_of(layout, builds)))) == fewest.get(ALL), position


@pytest.mark.parametrize("redeals", [1, 2])
def test_the_plan_has_the_best_chance_of_all_that_can_be_reached(redeals):
    for position, layout, fewest in searched_plainly("la-belle-lucie"):
        plan = best_plan(layout, redeals, plenty())
        assert plan.chance == max(chance(up, redeals) for up in fewest), position
        assert plan.most_up == max(map(int.bit_count, fewest))


def test_no_build_of_a_trimmed_win_can_be_spared():
    for _position, layout, fewest in searched_plainly("fan"):
        if ALL in fewest:
            kept = built(trimmed(layout, plenty(), find_builds(layout, plenty())))
            assert all(find_builds(layout, plenty(), allowed=kept ^ card) is None for card in each(kept))


def test_a_search_out_of_budget_gives_no_verdict():
    layout = Layout.of(table_of("fan", ["QS KS"]))
    with pytest.raises(OutOfBudgetError):
        find_builds(layout, steps(0))
