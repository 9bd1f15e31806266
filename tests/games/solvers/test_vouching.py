from collections import Counter
from datetime import date, timedelta

import pytest

from games.engine.catalog import GAMES, practice_deal, seeded_deal
from games.engine.playthrough import replay
from games.solvers.answers import Level
from games.solvers.catalog import solver_for
from games.solvers.fans.whole_deal import best_plans_win, most_cards_win
from games.solvers.practice import practice_numbers
from games.solvers.vouching import find_deal, vouch
from games.solvers.week import featured_game, number_of, planned_level

MONDAY = date(2026, 12, 21)
OFFERS = pytest.mark.parametrize("games", [list(GAMES), list(GAMES)[:4], ["fan"]], ids=len)


def levels_on(day, games):
    return [planned_level(game, day, games) for game in games]


@OFFERS
def test_every_day_has_an_easy_daily(games):
    for ahead in range(70):
        assert Level.EASY in levels_on(MONDAY + timedelta(ahead), games)


@pytest.mark.parametrize("game", GAMES)
def test_easy_is_what_the_simple_player_wins_seven_times_in_ten(game):
    assert [solver_for(game).level(ease) for ease in (0.7, 0.69, 0.2, 0.19)] == ["easy", "medium", "medium", "hard"]


@pytest.mark.parametrize("games", [list(GAMES), list(GAMES)[:4]], ids=len)
def test_the_week_climbs_from_an_easy_monday_to_a_hard_saturday(games):
    week = [levels_on(MONDAY + timedelta(ahead), games) for ahead in range(6)]
    heights = [sum(map(list(Level).index, levels)) for levels in week]
    assert heights == sorted(heights)
    assert set(week[0]) == {Level.EASY}
    assert week[5].count(Level.HARD) == len(games) - 1


def test_every_game_gets_every_level_in_time():
    for game in GAMES:
        assert {planned_level(game, MONDAY + timedelta(ahead), list(GAMES)) for ahead in range(84)} == set(Level)


def test_the_deal_of_the_day_takes_turns_and_climbs_through_the_week():
    days, games = [MONDAY + timedelta(ahead) for ahead in range(84)], list(GAMES)
    turns = Counter(featured_game(day, games) for day in days)
    assert turns == dict.fromkeys(games, 7) | {"fan": 28, "calculation": 28}
    levels = [planned_level(featured_game(day, games), day, games) for day in days]
    assert levels == ["easy", "easy", "medium", "medium", "medium", "hard", "medium"] * 12
    assert [number_of(day) for day in days[8:10]] == [212, 213]


def test_a_deal_that_tip_wins_only_by_holding_a_card_back_is_not_dealt():
    lucky = practice_deal("la-belle-lucie", 166)
    assert best_plans_win(lucky)
    assert solver_for(lucky.game).prove(lucky) is None


@pytest.mark.parametrize("game", ["trefoil", "la-belle-lucie"])
def test_getting_the_most_cards_from_each_layout_wins_every_practice_deal(game):
    numbers = [number for level in Level for number in practice_numbers(game, level)]
    assert all(most_cards_win(practice_deal(game, number)) for number in numbers)


@pytest.mark.parametrize("game", ["fan", "trefoil", "la-belle-lucie"])
@pytest.mark.parametrize("level", Level)
def test_a_deal_is_found_at_the_level_asked_for_and_its_seed_vouches_for_it_again(game, level):
    found = find_deal(game, level, b"secret")
    played = replay(seeded_deal(game, found.seed), found.solution)
    assert (found.level, played.won, played.score().moves) == (level, True, found.par)
    assert found.par_is_fewest == (game == "fan")
    assert vouch(game, found.seed) == found


def test_another_secret_gives_another_deal():
    assert find_deal("fan", None, b"one").deal != find_deal("fan", None, b"two").deal


def test_games_stop_being_played_once_the_level_is_out_of_reach():
    solver, games = solver_for("fan"), iter([False] * 10)
    assert solver.ease_at(Level.EASY, games, 10) is None
    assert len(list(games)) == 6
    late_wins = [False] * 2 + [True] * 8
    assert solver.ease_at(Level.EASY, late_wins, 10) == 0.8
    assert solver.ease_at(Level.EASY, late_wins, 10, trial=3) is None


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", Level)
def test_the_practice_lists_are_long_and_of_todays_solvers(game, level):
    numbers = practice_numbers(game, level)
    assert len(set(numbers)) == len(numbers) >= 50
    deal = practice_deal(game, numbers[-1])
    proof, _ease = solver_for(game).graded(deal, level)
    assert replay(deal, proof.moves).won
