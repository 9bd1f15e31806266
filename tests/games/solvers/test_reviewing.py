"""What holds for the reviews of all games, on games like a person's."""

from random import Random

import pytest

from games.engine.catalog import GAMES, practice_deal
from games.engine.moves import REDEAL, RESIGN, piles_of
from games.engine.playthrough import replay
from games.solvers.answers import Level
from games.solvers.catalog import solver_for
from games.solvers.practice import practice_numbers
from games.solvers.reviewing import MOST_NEEDLESS, count_moves


def deals_of(game):
    return [practice_deal(game, number) for number in practice_numbers(game, Level.EASY)[:12]]


def played(deal, own_share):
    """Tip's game, with some of the steady player's moves."""
    game, solver, chance = replay(deal, ()), solver_for(deal.game), Random(1)
    while not game.won and len(game.standing) < 200 and not (tip := solver.tip(game.sight())).lost and tip.move:
        game = game.extended(solver.steady(game.position, chance) if chance.random() < own_share else [tip.move])
    return game


def lost_reviews(game):
    for deal in deals_of(game):
        if not (mine := played(deal, 1)).won:
            yield mine, solver_for(game).review(deal, (*mine.standing, RESIGN))


@pytest.mark.parametrize("game", GAMES)
def test_a_win_over_par_is_shown_where_its_moves_went(game):
    solver = solver_for(game)
    for deal in deals_of(game):
        par, mine = count_moves(solver.prove(deal).moves), played(deal, 0.15)
        if mine.won and mine.score().moves > par + 1:
            break
    else:
        pytest.fail("no win was over par")
    found, moves = solver.review(deal, mine.standing), mine.score().moves
    needless = [remark for remark in found.remarks if remark.kind == "needless"]
    assert found.remarks[found.lead].cost == max(remark.cost for remark in needless)
    assert len(needless) < MOST_NEEDLESS
    assert found.spare_moves == sum(remark.cost for remark in needless)
    if not deal.redeals:  # there, par may have other cards up at a redeal
        assert moves - found.spare_moves <= par
    for remark in needless:
        rest = mine.standing[remark.at :]
        end = remark.at + rest.index(REDEAL) + 1 if REDEAL in rest else len(mine.standing)
        own, shorter = replay(deal, mine.standing[:end]), replay(deal, (*mine.standing[: remark.at], *remark.better))
        saved = sum(later.cost for later in needless if remark.at <= later.at < end)
        assert shorter.position == own.position or (shorter.won and own.won)
        assert shorter.score().moves == own.score().moves - saved


def test_a_card_moved_to_and_fro_costs_two_moves():
    solver, deal = solver_for("grandfathers-clock"), practice_deal("grandfathers-clock", 16)
    win = solver.prove(deal).moves
    detours = (
        (*win[:at], move, back, *win[at:])
        for at in range(len(win))
        for move in replay(deal, win[:at]).legal_moves()
        if (back := "-".join(piles_of(move)[::-1])) in replay(deal, (*win[:at], move)).legal_moves()
    )
    assert solver.review(deal, next(detours)).spare_moves == solver.review(deal, win).spare_moves + 2


@pytest.mark.parametrize("game", ["trefoil", "la-belle-lucie"])
def test_a_lost_game_is_blamed_on_a_real_choice_and_not_on_its_last_redeal(game):
    blamed = [(mine, found) for mine, found in lost_reviews(game) if found.lost_at is not None]
    assert len(blamed) > 3
    for mine, found in blamed:
        lead = found.remarks[found.lead]
        assert (lead.at, lead.better[0]) == (found.lost_at, found.better)
        assert found.better != mine.standing[lead.at]
        assert found.chances[lead.at] > 0
        assert lead.at in found.choices


@pytest.mark.parametrize("game", ["trefoil", "fan", "grandfathers-clock"])
def test_a_retry_starts_where_there_is_a_choice_and_hope_or_something_to_learn(game):
    mine, found = next(lost_reviews(game))
    assert found.choices
    for at in set(found.choices) - {remark.at for remark in found.remarks}:
        there = replay(mine.deal, mine.standing[:at])
        assert len(there.legal_moves()) > 1
        assert not solver_for(game).tip(there.sight()).lost
