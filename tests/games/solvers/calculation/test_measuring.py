import pytest

from benchmarks.solvers.rows import Options
from benchmarks.solvers.sections import measure
from games.solvers.calculation.chances import chance_at
from games.solvers.calculation.features import UNIT
from scripts.fit_calculation_chances import fit


@pytest.mark.parametrize("section", ["calculation-mid-game", "calculation-grades", "calculation-known"])
def test_a_section_of_the_benchmark_gives_rows(section):
    assert all(row.measured for row in measure(section, Options(scale=0.004)))


def test_the_fit_finds_the_line_that_the_wins_follow():
    worths = range(-3 * UNIT, 4 * UNIT, UNIT)
    tables = [(worth, (game + 0.5) / 200 < chance_at(worth, 0.5, 1.2)) for worth in worths for game in range(200)]
    assert fit(tables) == pytest.approx((0.5, 1.2), abs=0.03)
