import subprocess
import sys

import pytest

from benchmarks.solvers.calibration import calibration_row
from benchmarks.solvers.figures import percentile, ratio, share


def test_the_command_prints_a_row_for_each_goal_of_the_sections_asked_for():
    command = [sys.executable, "-m", "benchmarks.solvers", "deciding", "par", "fan", "trefoil", "--scale", "0.004"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert not run.stderr
    names = {line.split(" | ")[0].removeprefix("| ") for line in run.stdout.splitlines()}
    assert names >= {"deciding a Fan deal", "par of a Fan deal", "Tip, The Fan", "Tip, Trefoil"}


def test_error_bars_are_those_of_the_textbook():
    assert share(50, 100) == "50.00% ± 9.62 of 100"
    assert percentile(range(1, 201), 0.99) == 198
    assert ratio([100, 200, 300], [1, 2, 3]) == "100 ± 0"


@pytest.mark.parametrize(("stated", "met"), [(0.25, True), (0.33, False)])
def test_chances_count_as_calibrated_only_if_they_come_true(stated, met):
    assert calibration_row("a game", [(stated, not game % 4) for game in range(1000)]).met is met
