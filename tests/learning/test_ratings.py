from statistics import fmean

from benchmarks.puzzles import STRENGTHS, share_in_order, simulate


def test_players_of_known_strength_end_up_in_the_right_order():
    players, solved = simulate(answers=40)
    means = [fmean(rating for true, rating in players if true == strength) for strength in STRENGTHS]
    assert means == sorted(means)
    assert share_in_order(players) > 0.95
    assert 0.55 < solved < 0.75
