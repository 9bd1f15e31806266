import re
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random

import pytest

from benchmarks.solvers.calculation_games import forget
from games.engine.moves import TURN, UNDO, piles_of
from games.engine.playthrough import Playthrough
from games.engine.position import HAND
from games.engine.rules.calculation import ORDERS, WASTES
from games.engine.sight import Sight
from games.solvers.calculation import advice
from games.solvers.calculation.solver import SOLVER
from tests.support.calculation import deal_of, simple_game, tips_win

tip = SOLVER.tip


def followed(game, sight_of=Playthrough.sight):
    while not game.won and not (given := tip(sight_of(game))).lost:
        game = game.extended([given.move])
    return game


@cache
def lost_games():
    """Games of the simple player, each up to the move at which Tip first calls it lost."""
    games = []
    for number in range(1, 7):
        steps = Playthrough.start(deal_of(number)).steps(simple_game(number).standing)
        games += [lost] if (lost := next((game for game in steps if tip(game.sight()).lost), None)) else []
    assert len(games) >= 4
    return games


def test_tip_wins_nearly_every_deal():
    assert sum(followed(Playthrough.start(deal_of(number))).won for number in range(101, 113)) >= 11


def test_the_proof_of_a_deal_is_the_line_that_tip_plays():
    deal, moves = tips_win()
    assert followed(Playthrough.start(deal)).standing == moves


def test_tip_takes_over_from_a_player():
    assert sum(followed(simple_game(number, 8)).won for number in range(1, 7)) >= 4


def test_tip_wins_when_shown_only_the_table():
    games = (followed(Playthrough.start(deal_of(number)), lambda game: Sight(game.position)) for number in (1, 2, 3))
    assert any(game.won for game in games)


def test_the_same_question_gets_the_same_tip_with_nothing_cached():
    deal, moves = tips_win()
    sights = [game.sight() for game in Playthrough.start(deal).steps(moves)]
    warm = list(map(tip, sights))
    for sight, given in list(zip(sights, warm, strict=True))[::23]:
        forget()
        assert tip(sight) == given


def test_cards_not_yet_turned_change_no_move():
    deal, moves = tips_win()
    other = replace(deal, stock=deal.stock[:20] + deal.stock[:19:-1])
    turns = [at for at, move in enumerate(moves) if move == TURN]
    assert followed(Playthrough.start(other)).standing[: turns[20]] == moves[: turns[20]]


@pytest.mark.parametrize("seed", range(6))
def test_after_any_moves_tip_is_legal_and_once_lost_stays_lost(seed):
    game, chance, lost = Playthrough.start(deal_of(seed + 1)), Random(seed), False
    while legal := game.legal_moves():
        given = tip(game.sight())
        assert given.move in legal
        assert given.lost >= lost
        assert (given.undo is not None) == given.lost
        game, lost = (
            game.extended([chance.choice(legal) if chance.random() < (seed + 1) / 6 else given.move]),
            given.lost,
        )
    last = tip(game.sight())
    assert (last.move, last.lost) == (None, not game.won)


def test_a_lost_game_is_undone_to_where_it_is_not_lost():
    for game in lost_games():
        undos = tip(game.sight()).undo
        assert not tip(game.extended([UNDO] * undos).sight()).lost


def test_the_undos_never_stop_at_a_turn_that_would_lose_again():
    for game in lost_games():
        assert game.standing[-tip(game.sight()).undo] != TURN


def test_a_bare_table_can_be_lost_but_has_nothing_to_undo():
    given = tip(Sight(lost_games()[0].position))
    assert (given.lost, given.undo) == (True, None)


def test_a_search_that_runs_out_of_steps_never_says_lost(monkeypatch, request):
    game = lost_games()[0]
    request.addfinalizer(forget)
    forget()
    monkeypatch.setattr(advice, "EXACT_STEPS", 0)
    given = tip(game.sight())
    assert (given.lost, given.move in game.legal_moves()) == (False, True)
    assert "there may still be one" in str(given.reason)


def test_the_plan_marks_every_waste_card_and_can_be_carried_out():
    deal, moves = tips_win()
    for game in list(Playthrough.start(deal).steps(moves))[:-1]:
        plan, position = tip(game.sight()).plan, game.position
        waiting = [card for name in (*WASTES, HAND) for card in position.piles[name]]
        assert sorted(plan) == sorted(waiting)
        assert len({(card.rank, plan[card]) for card in waiting}) == len(waiting)
        assert all(card.rank in ORDERS[name][len(position.piles[name]) :] for card, name in plan.items())


def test_reasons_are_true_of_the_table():
    seen = set()
    for number in count(1):
        game = Playthrough.start(deal_of(number))
        while not game.won and not (given := tip(game.sight())).lost:
            before, game, said, facts = game, game.extended([given.move]), str(given.reason), given.reason.values
            seen.add(given.reason.template)
            source, target = piles_of(given.move)
            assert set(given.foundations) == {f"f{step}" for step in re.findall(r"\+(\d)", said)}
            if "step" in facts:
                assert given.plan[facts["card"]] == f"f{facts['step']}"
            for name in ("twin", "covered"):
                if name in facts and "other" in facts:
                    assert given.plan[facts[name]] == f"f{facts['other']}"
            if "fits" in said or "straight up" in said:
                assert game.rules.accepts(before.position, f"f{facts['other']}", facts["card"])
            if given.move == TURN:
                assert ("nothing can go up" in said) == (before.legal_moves() == [TURN])
                continue
            assert facts["card"] == before.position.top(source)
            assert facts.get("covered", before.position.top(target)) == before.position.top(target)
            assert facts.get("freed", game.position.top(source)) == game.position.top(source)
            if "right before" in said:
                order = ORDERS[f"f{facts['step']}"]
                assert order.index(facts["card"].rank) + 1 == order.index(facts["covered"].rank)
            if "can follow" in said:
                assert game.rules.accepts(game.position, target, facts["next"])
        if len(seen) >= 21:
            return
        assert number < 10
