from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from benchmarks.solvers.referee import referee
from games.engine.cards import PACK
from games.engine.catalog import practice_deal
from games.engine.deal import Deal, split
from games.engine.parsing import read_deal
from games.engine.playthrough import replay
from games.solvers.budget import steps
from games.solvers.fans.layout import BIT, Layout
from games.solvers.fans.plans import CERTAIN, SORTED_HEIGHTS, chance
from games.solvers.fans.search import find_builds
from games.solvers.fans.solver import SOLVER
from games.solvers.fans.whole_deal import most_cards_win
from tests.support.solving import fewest_moves_by_cards_left, shared_deals, small_fans, table_of


def test_it_agrees_with_freecell_solver_and_the_engine_replays_its_wins():
    records = shared_deals()
    assert len(records) == 1000
    for record in records:
        verdict = SOLVER.solve(deal := read_deal(record))
        assert verdict.winnable == record["winnable"] == replay(deal, verdict.moves).won, record["id"]


def test_par_wins_in_no_more_moves_than_tip():
    saved = 0
    for number in (1, 2, 5, 10, 12, 13):
        proof = SOLVER.prove(deal := practice_deal("fan", number))
        assert proof.fewest
        assert replay(deal, proof.moves).won
        tips = referee(deal).moves
        assert len(proof.moves) <= len(tips)
        saved += len(tips) - len(proof.moves)
    assert saved


@pytest.mark.parametrize("game", ["trefoil", "la-belle-lucie"])
def test_the_engine_replays_wins_through_known_redeals(game):
    deals = [practice_deal(game, number) for number in range(1, 21)]
    verdicts = list(map(SOLVER.solve, deals))
    assert [verdict.winnable for verdict in verdicts] == [
        replay(deal, verdict.moves).won for deal, verdict in zip(deals, verdicts, strict=True)
    ]
    assert sum(verdict.moves.count("redeal") == 2 for verdict in verdicts) > 5


def test_with_a_redeal_known_it_wins_just_where_a_plain_search_of_every_stop_does():
    random, verdicts = Random(1), []
    while len(verdicts) < 60:
        fans = Layout.of(small_fans("trefoil", random, 16)).fans
        order = tuple(random.sample(PACK, len(PACK)))
        stops = fewest_moves_by_cards_left(table_of("trefoil", fans))
        if stops is None or frozenset() in stops:
            continue
        layouts = [Layout("trefoil", split([card for card in order if card in left], 3)) for left in stops]
        verdicts.append(any(find_builds(layout, steps(10**6)) is not None for layout in layouts))
        assert SOLVER.solve(Deal("trefoil", tuple(fans), redeals=(order,))).winnable == verdicts[-1]
    assert set(verdicts) == {True, False}


def test_without_its_redeals_a_deal_is_one_layout():
    deal = practice_deal("trefoil", 1)
    assert SOLVER.solve(deal).winnable
    assert SOLVER.solve(replace(deal, redeals=())).winnable is False


@pytest.mark.parametrize("game", ["fan", "trefoil"])
@pytest.mark.parametrize("par", [False, True])
def test_out_of_time_is_no_verdict(game, par):
    assert SOLVER.solve(practice_deal(game, 1), par=par, out_of_time=lambda: True).winnable is None


def test_the_proof_of_a_deal_with_redeals_is_the_line_of_tip():
    for number in range(1, 16):
        proof, game = SOLVER.prove(deal := practice_deal("trefoil", number)), referee(deal)
        is_dealt = game.won and most_cards_win(deal)
        assert (proof and (proof.moves, proof.fewest)) == ((game.moves, False) if is_dealt else None)


def test_the_simple_player_wins_only_what_can_be_won_and_far_from_all_of_it():
    deals = [practice_deal("fan", number) for number in range(1, 21)]
    eases = [(SOLVER.solve(deal).winnable, SOLVER.ease(deal)) for deal in deals]
    assert not any(ease for winnable, ease in eases if not winnable)
    assert 0 < fmean(ease for winnable, ease in eases if winnable) < 0.4


@pytest.mark.parametrize("heights", [(6, 6, 6, 6), (3, 8, 10, 13), (9, 10, 11, 11)])
def test_the_learned_chance_of_a_last_redeal_is_the_share_of_layouts_that_come_out(heights):
    assert heights in SORTED_HEIGHTS
    random, left = Random(1), [card for card in PACK if card.rank > heights[card.suit]]
    layouts = (Layout("trefoil", split(random.sample(left, len(left)), 3)) for _layout in range(3000))
    share = fmean(find_builds(layout, steps(10**6)) is not None for layout in layouts)
    up = sum(BIT[card] for card in PACK if card not in left)
    assert chance(up, 1) / CERTAIN == pytest.approx(share, abs=0.025)
