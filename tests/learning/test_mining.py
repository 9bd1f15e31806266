import pytest

from games.engine.catalog import GAMES
from games.engine.moves import piles_of
from games.engine.parsing import read_sight
from learning.judging import calculation
from learning.judging.verdicts import MARGIN, choices_in, confirmed, explain, margin_of
from learning.mining import mine, starters


def can_be_won(position, seen):
    """By the engine alone, trying every move."""
    table = (
        tuple(sorted(cards for name, cards in position.piles.items() if name[0] == "t")),
        *(len(cards) for name, cards in position.piles.items() if name[0] != "t"),
    )
    if position.won or table in seen:
        return position.won
    seen.add(table)
    moves = GAMES[position.game].legal_moves(position)
    ups = [move for move in moves if "-f" in move and GAMES[position.game].family == "fans"]
    return any(can_be_won(position.moved(*piles_of(move)), seen) for move in ups[:1] or moves)


def replayed(position, line):
    """Where the line ends, if the engine takes each move."""
    for count, move in enumerate(line.moves):
        assert move in GAMES[position.game].legal_moves(type(line)(line.moves[:count], line.turned).end(position))
    return line.end(position)


@pytest.mark.parametrize("game", GAMES)
def test_each_starter_is_played_out_to_a_win_after_a_right_move_and_a_loss_after_a_wrong_one(game):
    assert len(starters(game)) >= 20
    for find in starters(game):
        assert read_sight(find.position.to_json()).position == find.position
        wrong = next(choice[0] for choice in choices_in(find.position) if choice[0] not in find.right)
        won, lost = (explain(find.position, move, find.right, find.shares) for move in (find.right[0], wrong))
        assert won.line.end(find.position).won
        assert not str(won.reason).startswith(("no move is better", "the game can still be won"))
        assert not replayed(find.position, lost.line).won
        assert lost.line.moves[0] == wrong
        assert lost.buried


@pytest.mark.parametrize("game", ["fan", "trefoil", "la-belle-lucie"])
def test_a_search_of_every_move_agrees_with_the_puzzles_of_the_fan_games(game):
    finds = mine(game, b"tests", wanted=6)
    assert len(finds) == 6
    for find in finds:
        legal = GAMES[game].legal_moves(find.position)
        assert [move for move in legal if can_be_won(find.position.moved(*piles_of(move)), set())] == list(find.right)
        assert find.right in choices_in(find.position)
        assert len(choices_in(find.position)) >= (3 if find.position.cards_up < 22 else 2)


@pytest.mark.parametrize("game", ["grandfathers-clock", "flower-garden"])
def test_a_search_of_every_move_finds_no_win_after_a_wrong_move_in_the_column_games(game):
    for find in sorted(starters(game), key=lambda find: -find.position.cards_up)[:3]:
        wrong = set(GAMES[game].legal_moves(find.position)) - set(find.right)
        assert not any(can_be_won(find.position.moved(*piles_of(move)), set()) for move in wrong)


def test_a_placing_in_calculation_is_right_by_the_margin_when_it_is_played_out():
    finds = starters("calculation")
    assert all(margin_of(find.shares, find.right) >= MARGIN for find in finds)
    find = min(finds, key=lambda find: find.position.stock)
    assert confirmed(find.position, find.right) == find.shares
    assert confirmed(find.position, [min(find.shares, key=find.shares.get)]) is None


def test_calculations_puzzles_are_mined_where_only_the_turned_card_can_move(monkeypatch):
    monkeypatch.setattr(calculation, "ORDERS_PLAYED", 3)
    [find] = mine("calculation", b"starters", wanted=1, deals=100)
    assert {piles_of(move)[0] for move in find.shares} == {"h"}
    assert list(find.shares.keys() - GAMES["calculation"].legal_moves(find.position)) == []
    assert find.right in choices_in(find.position)
