"""`kabale deal`, `solve`, `verify` and `tip`."""

import json
import os
import pty
import subprocess
import sys
from io import BufferedReader, BytesIO, TextIOWrapper
from itertools import count

import pytest

from games.engine.catalog import GAMES, practice_deal, seeded_deal
from games.engine.playthrough import Playthrough, replay
from hosting.cli import main, streams
from tests.support.recorded import recorded_game

KABALE = [sys.executable, "-m", "hosting.cli"]


def lines(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def logged(game, change=lambda log: log, **more):
    deal, log = recorded_game(game)
    return {**deal.to_json(), "moves": change(log), **more}


@pytest.fixture
def kabale(capsys, monkeypatch):
    """Gives the exit status, the answers and the standard error."""

    def run(command, given=""):
        monkeypatch.setattr(sys, "stdin", TextIOWrapper(BufferedReader(BytesIO(given.encode()))))
        try:
            status = main(command.split())
        except SystemExit as stop:
            status = stop.code
        out, error = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], error

    return run


@pytest.mark.parametrize("game", GAMES)
def test_deal_prints_deals_by_number_and_by_seed(kabale, game):
    numbered = [{"id": f"{game}-{number}", **practice_deal(game, number).to_json()} for number in (7, 8)]
    assert kabale(f"deal {game} --number 7 --count 2") == (0, numbered, "")
    assert kabale(f"deal {game} --seed 00FF") == (0, [seeded_deal(game, b"\0\xff").to_json()], "")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("deal klondike --number 1", "invalid choice"),
        ("deal fan", "--number --seed is required"),
        ("deal fan --number 0", "from 1 to 999,999,999"),
        ("deal fan --number 999999999 --count 2", "the last deal is number 999,999,999"),
        ("deal fan --seed xyz", "hexadecimal"),
        ("deal fan --seed 00 --count 2", "--count goes with --number"),
        ("solve - --seconds nan", "above 0"),
        ("solve - --jobs 0", "from 1 to 256"),
        ("verify no-such-file", "cannot read no-such-file: No such file"),
        ("verify .", "cannot read .: Is a directory"),
        ("verify -", "line 1: there is no deal here"),
    ],
)
def test_bad_arguments_name_their_cause_and_exit_with_2(kabale, command, cause):
    status, answers, error = kabale(command)
    assert (status, answers) == (2, [])
    assert cause in error


@pytest.mark.parametrize("game", GAMES)
def test_solve_gives_a_win_that_the_engine_replays(kabale, game):
    status, [answer], _error = kabale("solve -", lines(logged(game, id=[1, "a"])))
    assert (status, answer["id"], answer["winnable"]) == (0, [1, "a"], True)
    assert replay(recorded_game(game)[0], answer["moves"]).won


def test_solve_says_when_a_deal_is_lost_and_never_guesses(kabale):
    aces_at_the_bottom = [[rank + suit for rank in "A2K"] for suit in "CDHS"]
    rest = [rank + suit for rank in "3456789TJQ" for suit in "CDHS"]
    lost = {"game": "fan", "fans": aces_at_the_bottom + [rest[start::14] for start in range(14)]}
    assert kabale("solve -", lines(lost))[1] == [{"id": None, "winnable": False, "moves": []}]
    hurried = kabale("solve - --seconds 1e-9", lines(logged("flower-garden")))[1]
    assert hurried == [{"id": None, "winnable": None, "moves": []}]


def test_solve_with_par_gives_the_fewest_moves(kabale):
    assert len(kabale("solve - --par", lines(logged("fan")))[1][0]["moves"]) == 62


def test_verify_reports_each_log_and_exits_with_1_if_any_is_illegal(kabale):
    won, unfinished = logged("fan", id="won"), logged("calculation", lambda _log: "turn, h-w1")
    illegal = logged("fan", lambda log: [*log[:-1], "f1-t1", "resign"])
    assert kabale("verify -", lines(won, unfinished))[0] == 0
    status, answers, _error = kabale("verify -", lines(won, illegal, unfinished))
    assert status == 1
    assert [[answer[key] for key in ("id", "legal", "won", "cards_up")] for answer in answers] == [
        ["won", True, True, 52],
        [None, False, False, 51],
        [None, True, False, 4],
    ]
    assert answers[1]["error"] == f"move {len(illegal['moves']) - 1}: no card leaves a foundation"


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [("{broken\n", "the JSON is broken"), (lines(logged("fan", lambda _log: None)), "“moves” is missing")],
    ids=["unreadable", "incomplete"],
)
def test_answers_keep_their_order_and_bad_input_stops_after_those_before_it(kabale, jobs, bad, cause):
    good = lines(*(logged("fan", lambda log: log[:3], id=number) for number in range(130)))
    status, answers, error = kabale(f"verify - --jobs {jobs}", good + bad + good)
    assert (status, [answer["id"] for answer in answers]) == (2, list(range(130)))
    assert error.startswith(f"kabale verify: line 131: {cause}")


def test_jobs_read_only_a_little_ahead_of_what_they_answer():
    taken = count()
    stream = streams.answers(abs, taken, jobs=2, batch=10)
    assert [next(stream) for _answer in range(25)] == list(range(25))
    stream.close()
    assert next(taken) < 1_000


@pytest.mark.parametrize("game", GAMES)
def test_tip_answers_a_position_with_a_legal_move_and_a_reason(kabale, game):
    deal, log = recorded_game(game)
    played = replay(deal, log[:15])
    bare, sight = played.position.to_json(), played.sight()
    status, answers, _error = kabale("tip", lines(bare, {**bare, "moves": sight.moves, "turned": sight.turned}))
    assert (status, len(answers)) == (0, 2)
    assert all(answer["move"] in played.legal_moves() and answer["reason"] for answer in answers)


@pytest.mark.parametrize("game", GAMES)
def test_tip_refuses_moves_that_cannot_have_led_to_the_position(kabale, game):
    deal, log = recorded_game(game)
    played = replay(deal, log[:15])
    for moves in (["t99-f1"], ["undo", "resign"], ["turn"] * 60, ["redeal"] * 5, ["f1-h"] * 30):
        status, answers, error = kabale("tip", lines({**played.position.to_json(), "moves": moves}))
        assert (status, answers) == (2, [])
        assert "line 1: “moves” do not lead to this position" in error


def test_tip_answers_each_line_while_its_input_is_still_open():
    game = Playthrough.start(recorded_game("fan")[0])
    with subprocess.Popen([*KABALE, "tip"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as tip:
        while not game.won:
            print(json.dumps(game.position.to_json()), file=tip.stdin, flush=True)
            game = game.extended([json.loads(tip.stdout.readline())["move"]])
    assert tip.returncode == 0


def test_the_commands_import_no_django_and_store_nothing(tmp_path):
    (tmp_path / "deals").write_text(lines(*map(logged, GAMES)))
    script = """
import sys
from hosting.cli import main
assert [main(command.split()) for command in ("deal fan --number 1", "solve deals", "verify deals", "tip")] == [0] * 4
sys.exit(" ".join(name for name in sys.modules if name.startswith(("django", "celery"))) or 0)
"""
    positions = lines(*(Playthrough.start(practice_deal(game, 1)).position.to_json() for game in GAMES))
    environment = os.environ | {"KABALE_DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(
        [sys.executable, "-c", script], input=positions, text=True, capture_output=True, cwd=tmp_path, env=environment
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert [path.name for path in tmp_path.iterdir()] == ["deals"]


def test_a_long_run_shows_its_progress_on_a_terminal():
    screen, terminal = pty.openpty()
    command = [*KABALE, "deal", "fan", "--number", "1", "--count", "999999999"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as run:
        shown = b""
        while b" done" not in shown:
            shown += os.read(screen, 100)
        run.terminate()
    os.close(screen)
    os.close(terminal)
    assert int(shown.split()[0].replace(b",", b"")) > 0


def test_a_reader_that_leaves_early_causes_no_traceback():
    command = [*KABALE, "deal", "fan", "--number", "1", "--count", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)
