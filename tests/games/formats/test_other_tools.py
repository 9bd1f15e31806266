"""Deals as other programs lay them out give the deal that our own JSON gives."""

import json
from dataclasses import replace
from itertools import zip_longest

import pytest

from games.engine.catalog import GAMES, practice_deal
from games.engine.messages import InputError
from games.formats import OtherGameError, read_one
from hosting.cli import main
from pages.own_deal import example
from tests.games.formats.test_files import board, deals
from tests.support.outside import outside
from tests.support.recorded import recorded_game

FAN, GARDEN, STOCK = (practice_deal(game, 1) for game in ("fan", "flower-garden", "calculation"))
RANKS = [card.label()[:-1] for card in STOCK.stock]


def in_columns(deal, between=" ", gap="  "):
    return "".join(between.join(row) + "\n" for row in zip_longest(*deal.fans, fillvalue=gap))


def solvitaire(deal, **more):
    fields = {"tableau piles": deal.fans, "reserve": [[card] for card in deal.bouquet], "foundations": [""] * 4}
    return json.dumps(fields | more, indent=4).replace("T", "10")


def ranks_of(deal):
    return [card.rank for card in deal.stock]


@pytest.fixture
def solve(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "deal").write_text(text)
        assert main(["solve", str(tmp_path / "deal"), *options]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("deal", [FAN, GARDEN], ids=["fan", "garden"])
def test_solvitaires_json_is_read_and_finds_its_only_game(deal):
    for text in (solvitaire(deal), solvitaire(deal, reserve=deal.bouquet), solvitaire(deal).replace('"K', '"13')):
        assert deals(text, deal.game) == deals(text, None) == [deal]


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        (solvitaire(practice_deal("la-belle-lucie", 1)), None, "name the game"),
        (solvitaire(FAN, foundations=[["AC"], "", "", ""]), "fan", "A♣ is on a foundation"),
        (" ".join(RANKS), None, "name the game"),
        (" ".join(RANKS[1:]), "calculation", "48 cards, not 47"),
        (" ".join(["Q", *RANKS[1:]]), "calculation", "5 × queen instead of 4, 3 × king instead of 4"),
        ("K 5\n10H", "calculation", "line 2: “10H” is not a rank"),
        (in_columns(replace(FAN, fans=FAN.fans[-9:] + FAN.fans[:-9]), gap="----"), "fan", "line 3: put each card"),
        (board(practice_deal("la-belle-lucie", 1)), "trefoil", "start on the foundations$"),
    ],
    ids=range(8),
)
def test_a_fault_is_named(text, game, cause):
    with pytest.raises(InputError, match=cause):
        deals(text, game)


@pytest.mark.parametrize("game", ["fan", "trefoil", "la-belle-lucie", "grandfathers-clock"])
@pytest.mark.parametrize(("between", "gap"), [(" ", "  "), (" ", "--"), ("\t", ""), (";", ""), (" | ", "")])
@pytest.mark.parametrize("shift", [0, 1, 5])
def test_piles_may_stand_in_columns_with_the_short_ones_anywhere(game, between, gap, shift):
    fans = practice_deal(game, 2).fans
    deal = replace(practice_deal(game, 2), fans=fans[-shift:] + fans[:-shift], redeals=())
    heading = between.join(str(number) for number in range(1, len(fans) + 1))
    assert deals(f"{heading}\n{in_columns(deal, between, gap) * 2}", game) == [deal, deal]


def test_columns_need_not_line_up_where_the_short_ones_are_last():
    for number in range(1, 200):
        deal = practice_deal("fan", number)
        assert deals(in_columns(deal).replace("T", "10")) == [deal]


@pytest.mark.parametrize(
    "text",
    [
        " ".join(RANKS),
        "\n".join(RANKS),
        ", ".join(map(str, ranks_of(STOCK))),
        " ".join(RANKS).replace("A", "E").replace("J", "Kn").replace("Q", "D"),
        json.dumps({"stock": ranks_of(STOCK)}),
    ],
    ids=["a line", "a column", "numbers", "Danish", "JSON"],
)
def test_calculation_needs_no_suits(text):
    assert [ranks_of(deal) for deal in deals(f"{text}\n{text}", "calculation")] == [ranks_of(STOCK)] * 2


def could_be_dealt(game, deal):
    try:
        GAMES[game].check(replace(deal, redeals=()))
    except InputError:
        return False
    return True


def test_a_board_of_la_belle_lucie_is_also_one_of_the_fan():
    assert read_one(example("la-belle-lucie"), "fan").deal("fan").fans == practice_deal("la-belle-lucie", 1).fans


@pytest.mark.parametrize("chosen", GAMES)
@pytest.mark.parametrize("game", GAMES)
def test_a_text_tells_which_game_it_fits(game, chosen):
    fitting = [other for other in GAMES if could_be_dealt(other, practice_deal(game, 1))]
    assert game in fitting
    if chosen in fitting:
        assert read_one(example(game), chosen).deal(chosen).fans == practice_deal(game, 1).fans
        return
    with pytest.raises(OtherGameError) as refusal:
        read_one(example(game), chosen)
    assert refusal.value.fitting == fitting


def test_solve_reads_a_square_board_by_columns_when_told_to(solve):
    deal, _log = recorded_game("flower-garden")
    text = in_columns(deal) + " ".join(deal.bouquet)
    assert solve(text, "--game", deal.game, "--columns") == solve(json.dumps(deal.to_json()), "--columns")


@pytest.mark.parametrize("game", ["la-belle-lucie", "trefoil"])
def test_solve_calls_no_deal_lost_whose_redeals_are_unknown(solve, game):
    deal, _log = recorded_game(game)
    unknown = {"id": None, "winnable": None, "moves": [], "why": "redeals_unknown"}
    assert solve(board(deal), "--game", game) == solve(json.dumps({"game": game, "fans": deal.fans})) == unknown
    assert solve(json.dumps({"game": game, "fans": deal.fans, "redeals": []}))["winnable"] is False
    cards = sorted((card for fan in deal.fans for card in fan), key=lambda card: -card.rank)
    in_order = replace(deal, fans=[cards[start : start + 3] for start in range(0, len(cards), 3)])
    answer = solve(board(in_order), "--game", game)
    assert (answer["winnable"], "why" in answer) == (True, False)


def test_files_that_other_tools_wrote_are_read():
    def read(name, game):
        return deals(outside(f"data/other-tools/{name}").read_bytes(), game)[0]

    assert read("fans-as-columns.txt", "fan").fans == FAN.fans
    assert read("numbered-in-brackets.txt", "la-belle-lucie").fans == practice_deal("la-belle-lucie", 1).fans
    assert ranks_of(read("ranks-only.txt", "calculation")) == ranks_of(STOCK)
    assert read("solvitaire-fan.json", None).fans[0] == ("KS", "7D", "KD")
    assert read("solvitaire-flower-garden.json", None).bouquet[:2] == ("KS", "KC")
