"""The rules one at a time, and the words of each refusal."""

import pytest

from games.engine.cards import BY_NOTATION
from games.engine.catalog import GAMES, practice_deal
from games.engine.messages import InputError
from games.engine.playthrough import IllegalEntryError, Playthrough, replay
from games.engine.position import Position
from games.engine.score import Score
from tests.support.recorded import recorded_game

CLOCK, GARDEN, LUCIE = "grandfathers-clock", "flower-garden", "la-belle-lucie"


def table(game, stock=0, redeals=0, **piles):
    """Only the cards that matter."""
    laid = {name: tuple(BY_NOTATION[card] for card in piles.get(name, "").split()) for name in GAMES[game].piles}
    return Position(game, laid, stock, redeals)


def calculation(**piles):
    return table("calculation", **{"f1": "AC", "f2": "2C", "f3": "3C", "f4": "4C", **piles})


def legal(position):
    return GAMES[position.game].legal_moves(position)


@pytest.mark.parametrize(
    ("game", "sizes", "up"),
    [
        ("fan", [3] * 16 + [2, 2], 0),
        ("trefoil", [3] * 16, 4),
        (LUCIE, [3] * 17 + [1], 0),
        (CLOCK, [5] * 8, 12),
        (GARDEN, [6] * 6 + [1] * 16, 0),
        ("calculation", [0] * 5, 4),
    ],
)
def test_each_game_has_its_layout(game, sizes, up):
    position = Playthrough.start(practice_deal(game, 7)).position
    assert [len(cards) for name, cards in position.piles.items() if name[0] != "f"] == sizes
    assert position.cards_up == up


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (table("fan", t1="7S", t2="8H"), "t1-t2", "7♠ goes only on 8♠"),
        (table("fan", t1="9S", t2="8S"), "t1-t2", "9♠ goes only on 10♠"),
        (table("fan", t1="2C QS"), "t1-t2", "only a king may move to an empty fan"),
        (table("fan", t1="KS"), "t1-t2", "K♠ has a fan to itself already"),
        (table("fan", t1="KS", t2="AS"), "t1-t2", "K♠ goes only to an empty fan or its foundation"),
        (table("fan", t1="3H", f3="AH"), "t1-f3", "2♥ must go up before 3♥"),
        (table("fan", t1="AH"), "t1-f1", "A♥ belongs on the ♥ foundation"),
        (table("fan", t1="2H", f3="AH"), "f3-t1", "no card leaves a foundation"),
        (table("fan", t1="2H"), "t2-t1", "there is no card there to move"),
        (table("fan", t1="2H"), "t1-t1", "2♥ lies there already"),
        (table("fan", t1="2H"), "t1-w1", "this game has no pile w1"),
        (table("fan"), "redeal", "this game has no redeal"),
        (table("fan"), "turn", "this game has no stock to turn"),
        (table("trefoil", t1="2C KS"), "t1-t2", "an empty fan stays empty in this game"),
        (table(LUCIE, t1="2C KS"), "t1-t2", "an empty fan stays empty in this game"),
        (table(LUCIE, t1="KS", t2="AS"), "t1-t2", "K♠ goes only to its foundation"),
        (table(LUCIE, t1="KS"), "redeal", "no redeal is left"),
        (calculation(w1="9S"), "w1-w2", "a card on a waste pile can only go to a foundation"),
        (calculation(w1="9S"), "w1-h", "a card on a waste pile can only go to a foundation"),
        (calculation(h="9S"), "h-f3", "9♠ does not fit: next on that foundation is 6"),
        (calculation(h="9S", f4="4C 8C"), "h-f4", "9♠ does not fit: next on that foundation is queen"),
        (calculation(h="9S", stock=5), "turn", "place 9♠ before you turn the next card"),
        (calculation(), "turn", "the stock is empty"),
        (calculation(stock=5), "redeal", "this game has no redeal"),
        (table(GARDEN, t1="5C"), "t1-b1", "no card goes back to the bouquet"),
        (table(GARDEN, t1="KC", t2="AD"), "t1-t2", "K♣ goes only to an empty column or its foundation"),
        (table(GARDEN, b1="TC", t2="QD"), "b1-t2", "10♣ goes only on any jack, or in an empty column"),
        (table(CLOCK, t1="QH", f1="TH"), "t1-f1", "J♥ must go up before Q♥"),
        (table(CLOCK, t1="2H", f1="TH JH QH KH AH"), "t1-f1", "2♥ belongs on another foundation"),
    ],
)
def test_a_refusal_says_why_in_a_players_words(position, move, reason):
    with pytest.raises(InputError) as refusal:
        GAMES[position.game].play(position, move, practice_deal(position.game, 1))
    assert str(refusal.value) == reason


def test_a_card_lists_its_foundation_before_a_fan():
    assert legal(table(LUCIE, t1="2H", t2="AH")) == ["t2-f3", "t2-t1"]


def test_in_the_fan_a_king_that_covers_a_card_may_take_any_empty_fan():
    assert legal(table("fan", t1="2C KS")) == [f"t1-t{number}" for number in range(2, 19)]


def test_in_calculation_a_card_may_fit_two_foundations_and_still_wait():
    assert legal(calculation(f1="AC 2D 3D", h="4H")) == ["h-f1", "h-f2", "h-w1", "h-w2", "h-w3", "h-w4"]


def test_in_calculation_a_waste_may_be_played_while_a_card_is_in_hand():
    assert "w2-f3" in legal(calculation(w2="KD 6H", h="KS"))


def test_on_the_clock_a_king_goes_on_an_ace_and_an_ace_follows_a_king():
    moves = legal(table(CLOCK, f1="TH JH QH KH", t1="AH", t2="KS"))
    assert {"t1-f1", "t2-t1"} <= set(moves)


def test_a_won_clock_shows_its_hours():
    piles = replay(*recorded_game(CLOCK)).position.piles
    assert [piles[f"f{hour}"][-1].rank for hour in range(1, 13)] == list(range(1, 13))


@pytest.mark.parametrize("game", ["trefoil", LUCIE])
def test_neither_undo_nor_a_spare_move_rerolls_a_redeal(game):
    games = (Playthrough.start(practice_deal(game, number)) for number in range(1, 20))
    start, build = next((start, move) for start in games for move in start.legal_moves() if "-t" in move)
    layout = start.extended(["redeal"]).position
    assert start.extended(["redeal", "undo", "redeal"]).position == layout
    assert start.extended([build, "redeal"]).position == layout
    assert start.extended(["redeal", "redeal"]).position.piles != layout.piles


def test_a_game_without_moves_is_not_over():
    game = Playthrough.start(practice_deal("fan", 2))
    while moves := game.legal_moves():
        game = game.extended(moves[-1:])
    assert not game.over
    assert game.extended(["undo"]).legal_moves()


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(IllegalEntryError, match="there is no move to undo"):
        replay(practice_deal("calculation", 1), ["turn", "undo", "undo"])


def test_only_the_undo_of_a_turn_is_a_help_and_only_standing_card_moves_count():
    game = replay(practice_deal("calculation", 1), ["turn", "h-w1", "undo", "h-w2", "turn", "undo", "turn"])
    assert game.score(tips=2) == Score(cards_up=4, helps=3, moves=1)


@pytest.mark.parametrize(("cards_up", "helps", "net"), [(52, 0, 52), (52, 5, 37), (10, 4, 0)])
def test_each_help_costs_three_cards_down_to_nothing(cards_up, helps, net):
    assert Score(cards_up, helps, 0).net == net
