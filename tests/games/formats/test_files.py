"""Deals as people really save and paste them: the same result as a clean file, or the cause."""

import json
import tracemalloc
from io import BufferedReader, BytesIO
from itertools import repeat

import pytest

from games.engine.catalog import GAMES, practice_deal
from games.engine.messages import InputError
from games.formats import read_one, read_records
from games.formats.files import as_text
from tests.support.outside import outside

DEALS = [practice_deal("fan", number) for number in (1, 2)]
OBJECTS = [{"id": "æ", **deal.to_json()} for deal in DEALS]
LINES = "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in OBJECTS)
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def board(deal=DEALS[0], line="{cards}", between=" "):
    return "".join(line.format(n=n, cards=between.join(fan)) + "\n" for n, fan in enumerate(deal.fans, 1))


def records(content, game="fan"):
    raw = content if isinstance(content, bytes) else content.encode()
    return list(read_records(as_text(BufferedReader(BytesIO(raw))), game))


def read_one_deal(text, game):
    return read_one(text, game).deal(game)


def deals(content, game="fan"):
    return [record.deal(game) for record in records(content, game)]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_line_ends_and_encodings_make_no_difference(encoding, ending):
    found = records(LINES.replace("\n", ending).encode(encoding))
    assert [(record.line, record.fields) for record in found] == list(enumerate(OBJECTS, 1))
    assert deals(f"Søndag\n{board()}".replace("\n", ending).encode(encoding)) == DEALS[:1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("size", range(200, 212, 4))
def test_a_buffer_may_end_inside_a_suit_symbol(encoding, size):
    for title in ("\n" * count for count in range(5)):
        source = BufferedReader(BytesIO((title + board().translate(SYMBOLS)).encode(encoding)), size)
        assert [record.deal("fan") for record in read_records(as_text(source), "fan")] == DEALS[:1]


JSON_FORMS = {
    "no last line end": LINES.strip(),
    "empty lines": "\n \n" + LINES.replace("\n", "\n\n\t\n"),
    "a title": "My deals, 25 December\n\n" + LINES,
    "comments": "# first\n" + LINES.replace("\n", "\n// next\n"),
    "a code fence": f"```json\n{LINES}```\n",
    "commas between lines": LINES.replace("\n", ",\n"),
    "joined files": LINES.replace("{", "\ufeff{"),
    "lower case": LINES.lower(),
    "upper case": LINES.upper(),
    "a list": json.dumps(OBJECTS),
    "an indented list": json.dumps(OBJECTS, indent=2),
    "indented objects": "".join(json.dumps(value, indent=4) for value in OBJECTS),
    "an export": json.dumps({"player": "ada", "attempts": OBJECTS, "withheld": [{"game": "fan"}]}),
    "closed days": "\n".join(json.dumps({"closed": True, "deal": value}) for value in OBJECTS),
    "unknown keys": LINES.replace('"id"', '"winnable": true, "note": [{"a": null}], "id"'),
}


@pytest.mark.parametrize("form", JSON_FORMS)
def test_json_is_read_in_every_usual_form(form):
    assert deals(JSON_FORMS[form], None) == DEALS


BOARD_FORMS = {
    "PySolFC": board(),
    "Freecell Solver": "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n" + board(line=": {cards}"),
    "tens": board().replace("T", "10"),
    "lower case": board().lower(),
    "symbols": board().translate(SYMBOLS),
    "symbols apart": board().translate(SYMBOLS).replace("♥", " ♥\ufe0f"),
    "Danish indexes": board().translate(SYMBOLS).replace("A", "E").replace("J", "Kn").replace("Q", "D"),
    "commas": board(between=", "),
    "a spreadsheet": board(line='"{cards}";;', between='";"') + ";;;;\n",
    "tabs": board(between="\t"),
    "no-break spaces": board(between="\xa0"),
    "empty lines": board(line="\n{cards}\n"),
    "a title": "The Fan, deal 1\n===============\n" + board(),
    "a title with a colon": "Game: The Fan\nDeal #1:\n" + board(),
    "a note below": board() + "\nSent from my phone\n",
    "numbered lines": board(line="{n}. {cards}"),
    "numbers in brackets": board(line="[{n:2}]  {cards}", between="   ").translate(SYMBOLS),
    "numbers in a first cell": board(line="{n};{cards}", between=";"),
    "named piles": board(line="t{n}: {cards}"),
    "a quoted mail": board(line="> {cards}"),
    "bullets": board(line="- {cards}"),
    "a Markdown table": board(line="| {cards} |", between=" | "),
    "brackets": board(line="[{cards}]", between=", "),
    "a terminal's colours": board(line="\x1b[31m{cards}\x1b[0m"),
}


@pytest.mark.parametrize("form", BOARD_FORMS)
def test_a_board_is_read_in_every_usual_form(form):
    assert deals(BOARD_FORMS[form]) == DEALS[:1]
    assert deals(BOARD_FORMS[form] + "\n" + BOARD_FORMS[form]) == DEALS[:1] * 2


def test_boards_that_other_programs_printed_are_read():
    first_fans = {path.name: deals(path.read_bytes())[0].fans[0] for path in outside("data/boards").iterdir()}
    assert first_fans["fc-solve-fan-2.txt"] == ("3D", "4H", "TC")
    assert first_fans["pysol-301-tens.txt"] == ("9D", "QH", "7S")
    assert first_fans["pysol-4200.txt"] == ("7H", "9H", "3S")


def test_a_board_may_name_its_starting_foundations_and_its_bouquet():
    trefoil, garden = practice_deal("trefoil", 1), practice_deal("flower-garden", 1)
    assert read_one_deal("Foundations: H-A C-A D-A S-A\n" + board(trefoil), "trefoil").fans == trefoil.fans
    for label in ("Freecells: ", "Bouquet: ", ""):
        assert read_one_deal(f"{label}{' '.join(garden.bouquet)}\n{board(garden)}", "flower-garden") == garden


def test_moves_may_follow_a_board():
    [record] = records(board() + "Moves: t1-t2, t3-f1\nundo\n")
    assert record.log() == ["t1-t2", "t3-f1", "undo"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "line 1: there is no deal here"),
        (bytes(range(256)) * 4, "save it as UTF-8"),
        ("Dear Ada,\nsee you.\n", "line 1: “Dear Ada,” is not a deal"),
        (LINES[:-30], "line 2: the JSON is cut off"),
        (LINES.replace("}\n", "\n", 1), "line 1: the JSON is cut off"),
        (json.dumps(OBJECTS)[:-1], "line 1: the JSON is cut off"),
        (LINES[1:], "line 1: “"),
        (LINES + "Total: 2\n", "line 3: “Total: 2” is not a deal"),
        (LINES.replace('"', "'"), "line 1: the JSON is broken at"),
        ('{\n"game": "fan",\n}', "line 3: the JSON is broken at “}”"),
        ('{"id": ' + "[" * 40 + "]" * 40 + "}", "line 1: the JSON is nested too deeply"),
        ('{"id": ' + "[" * 100_000, "line 1: the JSON is nested too deeply"),
        ('{"id": 1e999}', "line 1: the JSON holds a number that is too large"),
        ('{"id": ' + "9" * 5000 + "}", "line 1: the JSON holds a number that is too large"),
        ("x" * 100_000, "line 1: this is neither JSON nor a line of cards"),
        ("Title\n" + board().replace("QH", "QX"), "line 3: “QX” is not a card"),
        ("Foundations: H-3 C-0\n" + board(), "line 1: 3♥ is on a foundation"),
        ("Freecells: AH\n" + board(), "this game has no free cells"),
        (board().partition("\n")[2], "9♣, 10♥, 6♠ are missing"),
        (board(between="\n"), "the cards lie in piles of 52×1"),
        (json.dumps(practice_deal("trefoil", 1).to_json()), "this is a deal of Trefoil, not The Fan"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_names_its_line_and_cause(content, cause):
    with pytest.raises(InputError) as refusal:
        deals(content)
    assert cause in str(refusal.value)


def test_a_board_must_be_told_its_game():
    with pytest.raises(InputError, match="--game fan"):
        deals(board(), None)


def test_a_page_takes_exactly_one_deal():
    with pytest.raises(InputError, match="exactly one deal"):
        read_one(LINES, "fan")


@pytest.mark.parametrize("game", GAMES)
def test_every_games_json_names_itself(game):
    assert deals(json.dumps(practice_deal(game, 3).to_json()), None) == [practice_deal(game, 3)]


class Endless:
    """A text that exists only as it is read."""

    def __init__(self, first, piece):
        self.pieces, self.first = repeat(piece), [first]

    def readline(self, _most):
        return self.first.pop() if self.first else next(self.pieces)


@pytest.mark.parametrize(
    ("first", "piece"),
    [("\n", LINES), ("[", json.dumps(OBJECTS[0]) + ","), ("\n", board())],
    ids=["lines", "list", "boards"],
)
def test_an_endless_file_is_read_in_constant_memory(first, piece):
    stream = read_records(Endless(first, piece), "fan")
    next(stream)
    tracemalloc.start()
    try:
        for _record in range(400):
            next(stream)
        assert tracemalloc.get_traced_memory()[1] < 100_000
    finally:
        tracemalloc.stop()
