import subprocess
import sys

import pytest

from tests.support.services import skipping_if_missing
from tests.support.stack.processes import ROOT, find_program


@pytest.mark.timeout(900)
def test_the_load_benchmark_runs_and_counts_a_moves_queries_on_postgresql():
    with skipping_if_missing():
        find_program("initdb")
        find_program("redis-server")
    command = [sys.executable, "-m", "benchmarks.load", "moves", "--scale", "0.01"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert "The run took" in done.stdout, done.stderr
    assert "; 3 queries |" in done.stdout
