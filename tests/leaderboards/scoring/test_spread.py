from hypothesis import given
from hypothesis import strategies as st

from leaderboards.charts import WIDTH, draw_histogram
from leaderboards.scoring import MOST_BARS, bar_of, histogram


@given(st.dictionaries(st.integers(40, 5_000), st.integers(1, 10**6), min_size=1), st.integers(40, 200))
def test_a_histogram_holds_every_win_and_par_and_fits_its_picture(wins, par):
    bars = histogram(wins, par)
    assert sum(bars["counts"]) == sum(wins.values())
    assert len(bars["counts"]) <= MOST_BARS
    assert 0 <= par - bars["first"] - bar_of(par, bars) * bars["step"] < bars["step"]
    chart = draw_histogram(bars, par, max(wins))
    assert all(0 <= bar["x"] <= WIDTH - chart["bar_width"] for bar in chart["bars"])
    assert chart["me"]["height"] > 0


def test_one_very_long_win_does_not_squeeze_the_rest_together():
    assert histogram({60: 100, 62: 100, 4_000: 1}, par=60) == {"first": 60, "step": 1, "counts": [100, 0, 101]}


def test_without_a_win_there_is_no_histogram():
    assert histogram({}, par=60) is None
