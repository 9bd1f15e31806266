import pytest

from games.engine.catalog import practice_deal
from games.engine.messages import InputError
from games.engine.moves import read_entry
from games.engine.parsing import read_card, read_deal, read_sight
from games.engine.playthrough import replay


def deal_of(game, *swaps, **changes):
    """Each swap writes another card in the place of one."""
    deal = practice_deal(game, 1).to_json()
    for old, new in swaps:
        deal["fans"] = [[new if card == old else card for card in fan] for fan in deal["fans"]]
    return deal | changes


def position_of(piles=(), **changes):
    position = replay(practice_deal("calculation", 1), ["turn"]).position.to_json()
    return position | {"piles": position["piles"] | dict(piles)} | changes


FANS, STOCK = deal_of("fan")["fans"], deal_of("calculation")["stock"]
STARTERS = [position_of()["piles"][name][0] for name in ("f1", "f2", "f3", "f4")]


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10♥", "T♡", " 10 h ", "10♥\ufe0f"])
def test_a_card_is_read_as_people_write_it(text):
    assert read_card(text) == "TH"


def test_a_card_is_read_with_its_danish_index():
    assert [read_card(text) for text in ("E♠", "Kn♥", "dd", "KC")] == ["AS", "JH", "QD", "KC"]


@pytest.mark.parametrize("text", ["", "1H", "11H", "HT", "T", "THH", 10, None, ["TH"]])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(InputError, match="is not a card"):
        read_card(text)


@pytest.mark.parametrize("text", ["", "t3", "t3-", "t0-t1", "t3-t7-t9", "t100-f1", "t٣-t7", "undo!", 3, None])
def test_what_is_not_a_move_is_named(text):
    with pytest.raises(InputError, match="is not a move"):
        read_entry(text)


def test_the_fan_is_accepted_as_english_books_deal_it():
    fans = [*FANS[:16], FANS[16] + FANS[17][:1], FANS[17][1:]]
    assert [len(fan) for fan in read_deal(deal_of("fan", fans=fans)).fans] == [3] * 17 + [1]


def test_a_deal_without_redeals_allows_none():
    assert "redeal" not in replay(read_deal(deal_of("trefoil", redeals=None)), []).legal_moves()


@pytest.mark.parametrize(
    ("deal", "fault"),
    [
        (deal_of("fan", ("9S", "9C")), "9♣ appears twice, 9♠ is missing"),
        (deal_of("fan", ("9S", "9C"), ("9H", "9C")), "9♣ appears 3 times, 9♥, 9♠ are missing"),
        (deal_of("fan", fans=FANS[:5]), "37 cards are missing"),
        (deal_of("fan", fans=[FANS[0] + FANS[1], *FANS[2:]]), "the cards lie in piles of 1×6 + 14×3 + 2×2, but"),
        (deal_of("fan", fans="AH"), "“fans” must be a list, not “AH”"),
        (deal_of("fan", fans=None), "a deal of The Fan needs “fans”"),
        (deal_of("trefoil", ("9S", "AS")), "A♠ starts on a foundation, 9♠ is missing"),
        (deal_of("trefoil", redeals=deal_of("trefoil")["redeals"] * 2), "this game has at most 2 redeals"),
        (deal_of("trefoil", redeals=[["AH"]]), "in redeal 1, 51 cards are missing"),
        (deal_of("calculation", stock=STOCK[1:]), "the stock must hold 48 cards, not 47"),
        (
            deal_of("calculation", stock=[STARTERS[0] if card == "KS" else card for card in STOCK]),
            "the stock must leave out an ace, a 2, a 3 and a 4, not 2",
        ),
        (deal_of("flower-garden", bouquet=None), "a deal of Flower Garden needs “bouquet”"),
        ({"game": "klondike"}, "there is no game “klondike”: choose from calculation, fan"),
        ({"fans": FANS}, "“game” is missing"),
        ([], "expected a JSON object"),
    ],
)
def test_a_faulty_deal_is_refused_with_its_fault(deal, fault):
    with pytest.raises(InputError) as refusal:
        read_deal(deal)
    assert str(refusal.value).startswith(fault)


@pytest.mark.parametrize(
    ("position", "fault"),
    [
        (position_of(stock=40), "must hold 52 cards, not 45"),
        (position_of(stock=True), "“stock” must be a number from 0 to 48"),
        (position_of(redeals=1), "“redeals” must be a number from 0 to 0"),
        (position_of({"t1": []}), "no pile “t1”"),
        (position_of({"h": STOCK[:2]}, stock=46), "h cannot hold 2 cards"),
        (position_of({"f1": STARTERS[1:2], "f2": STARTERS[:1]}), "is out of order on f1"),
        (position_of({"w1": STOCK[:1]}, stock=46), "appears twice"),
        (position_of(moves=["turn"], turned=STOCK[:2]), "one card for each turn"),
        ({"game": "fan"}, "a position needs “piles”"),
    ],
)
def test_a_position_that_cannot_arise_is_refused(position, fault):
    with pytest.raises(InputError, match=fault):
        read_sight(position)


def test_a_message_repeats_only_a_short_and_printable_piece_of_the_input():
    with pytest.raises(InputError) as refusal:
        read_card("\x1b[2J\ud800" + "x" * 10_000)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 120
