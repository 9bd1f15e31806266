"""A run that cannot finish says so, with a status of its own."""

import json
import subprocess
import sys

import psutil
import pytest

from games.engine.catalog import practice_deal
from hosting.cli import main
from tests.support import pondering


def deals(folder, game, count):
    path = folder / "deals.jsonl"
    path.write_text("".join(json.dumps(practice_deal(game, n + 1).to_json()) + "\n" for n in range(count)))
    return str(path)


def test_solve_stops_when_a_worker_is_killed(tmp_path):
    command = [sys.executable, "-m", "hosting.cli", "solve", "--par", "--jobs", "2", deals(tmp_path, "fan", 1000)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        try:
            run.stdout.readline()
            for child in psutil.Process(run.pid).children():
                if "--multiprocessing-fork" in child.cmdline():
                    child.kill()
            error = run.communicate(timeout=120)[1]
        finally:
            run.kill()
    assert run.returncode == 3
    assert error.startswith("kabale: stopped before the end: a worker process was killed")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_verify_out_of_memory_calls_no_log_illegal(tmp_path, monkeypatch, capsys, jobs):
    monkeypatch.setattr("hosting.cli.deals._verify", pondering.run_out_of_memory)
    with pytest.raises(SystemExit) as stop:
        main(["verify", "--jobs", jobs, deals(tmp_path, "fan", 1)])
    assert stop.value.code == 3
    assert "out of memory" in capsys.readouterr().err
