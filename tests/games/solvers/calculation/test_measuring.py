import pytest

from benchmarks.solvers.rows import Options
from benchmarks.solvers.sections import measure
from games.solvers.calculation.review import chance_at
from scripts.fit_calculation_chances import fit


@pytest.mark.parametrize("section", ["calculation-mid-game", "calculation-grades", "calculation-known"])
def test_a_section_of_the_benchmark_gives_rows(section):
    assert all(row.measured for row in measure(section, Options(scale=0.004)))


def test_the_fit_finds_the_factors_that_the_wins_follow():
    true, kinds = (-0.3, 1.2, 0.6), [(1, odds, stock) for odds in (-1.5, 0, 1.5) for stock in (0, 1)]
    tables = [(signs, (game + 0.5) / 100 < chance_at(signs, true)) for signs in kinds for game in range(100)]
    assert fit(tables) == pytest.approx(true, abs=0.05)
