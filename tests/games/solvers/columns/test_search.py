from itertools import islice
from random import Random

import pytest

from games.engine.cards import PACK
from games.engine.catalog import GAMES, practice_deal, seeded_deal
from games.engine.playthrough import replay
from games.solvers.catalog import solver_for
from games.solvers.columns.blind import blind_search
from games.solvers.columns.board import board_for
from games.solvers.columns.search import route_from, search
from tests.support.solving import card_moves, most_up_by_every_move, played, small_columns

both_games = pytest.mark.parametrize("game", ["grandfathers-clock", "flower-garden"])


@both_games
def test_the_pruned_search_gets_as_many_cards_up_as_a_plain_one(game):
    board, random, losses = board_for(game), Random(game), 0
    while losses < 5:
        position = small_columns(game, random)
        for _move in range(random.randrange(20)):
            position = played(position, random.sample(moves := card_moves(position), min(1, len(moves))))
        route = route_from(board, position)
        end = played(position, route.moves(board, position))
        assert end.won == bool(route.wins)
        if route.wins is False and (most := most_up_by_every_move(position)) is not None:
            assert end.cards_up == most, position
            losses += 1


def blindly_lost(board, position):
    return any(islice(blind_search(board, board.state_of(position)), 300))


@both_games
def test_what_the_easier_game_loses_a_plain_search_loses_too(game):
    board, random, losses = board_for(game), Random(game), 0
    while losses < (12 if board.rules.bouquet else 2):
        position = small_columns(game, random, most_in_bouquet=6)
        if blindly_lost(board, position) and (most := most_up_by_every_move(position)) is not None:
            assert most < len(PACK), position
            losses += 1


@both_games
def test_the_easier_game_loses_no_table_on_the_way_to_a_win(game):
    board, tables = board_for(game), 0
    for number in range(2, 9):
        position = GAMES[game].opening(practice_deal(game, number))
        route = route_from(board, position)
        for reached, _move in islice(route.walk(board, position), 0, 30, 3) if route.wins else ():
            assert not blindly_lost(board, reached), reached
            tables += 1
    assert tables > 30


def test_a_lost_deal_with_too_many_tables_to_try_is_decided_in_the_easier_game():
    board = board_for("flower-garden")
    opening = board.rules.opening(seeded_deal("flower-garden", b"tune/94"))  # trying them all takes over 10,000 steps
    assert search(board, board.state_of(opening), 2_000).wins is False


@both_games
def test_a_move_keeps_the_footing_just_when_another_can_take_it_back(game):
    board, random = board_for(game), Random(1)
    for number in range(1, 30):
        position = GAMES[game].opening(practice_deal(game, number))
        for _move in range(15):
            if not (moves := card_moves(position)):
                break
            source, target = (move := random.choice(moves)).split("-")
            before, position = position, played(position, [move])
            same = board.footing(board.state_of(before)) == board.footing(board.state_of(position))
            assert same == (f"{target}-{source}" in card_moves(position))


@both_games
def test_the_engine_replays_what_solve_wins(game):
    for number in (3, 5, 16):
        deal = practice_deal(game, number)
        verdict = solver_for(game).solve(deal)
        assert verdict.winnable
        assert replay(deal, verdict.moves).won


def test_out_of_time_is_no_verdict():
    verdict = solver_for("flower-garden").solve(practice_deal("flower-garden", 1), out_of_time=lambda: True)
    assert (verdict.winnable, verdict.moves) == (None, ())
