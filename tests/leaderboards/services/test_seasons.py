from datetime import timedelta

import pytest

from leaderboards.services.seasons import begun_season
from tests.support.boards import account, close, finish, points, visitor_as
from tests.support.playing import Visitor, make_daily, refusal


def test_points_go_by_score_and_placing_as_the_ranking_page_says(daily, clock):
    for place in range(9):
        finish(daily, moves=60 + place)
    assert points() == []
    close(clock, daily)
    assert [given for _name, given in points("fan", "2027-W10")] == [520 + 48 * behind for behind in range(9, 0, -1)]
    assert "10 × score + 480 ×" in Visitor().client.get("/en/ranking/").text


def test_those_who_tie_share_the_mean_of_their_places(daily, clock):
    for name, moves in [("Ada", 60), ("Bo", 60), ("Cy", 61)]:
        finish(daily, name, moves=moves)
    close(clock, daily)
    assert points() == [("Ada", 820), ("Bo", 820), ("Cy", 640)]


def test_all_games_together_counts_the_best_game_of_a_day(daily, clock):
    other = make_daily("trefoil")
    finish(daily, "Ada")
    finish(daily, "Bo", moves=70)
    finish(other, "Bo")
    close(clock, daily)
    assert points("all") == [("Ada", 840), ("Bo", 760)]
    assert points("fan") == [("Ada", 840), ("Bo", 680)]


def test_a_week_counts_its_best_five_days_and_a_month_every_day(daily, clock):
    days = [daily, *(make_daily("fan", daily.day + timedelta(days=ahead)) for ahead in (-2, -1, 1, 2, 3, 4, 5))]
    for number, day in enumerate(days):
        finish(day, "Ada", moves=70 if number < 3 else 60)
        finish(day, "Bo", moves=65)
    close(clock, days[-1])
    assert points("fan", "2027-W10") == [("Ada", 4 * 840 + 680), ("Bo", 3 * 840 + 2 * 680)]
    assert points("fan", "2027-W11") == [("Ada", 840), ("Bo", 680)]
    assert points("fan", "2027-03") == points() == [("Ada", 5 * 840 + 3 * 680), ("Bo", 3 * 840 + 5 * 680)]
    assert [begun_season("fan", name).closed for name in ("2027-W10", "2027-W11", "all")] == [True, False, False]


def test_bots_have_seasons_of_their_own(daily, clock):
    finish(daily, "Robot", is_bot=True)
    finish(daily, "Ada", moves=70)
    close(clock, daily)
    assert (points(), points(bots="true")) == ([("Ada", 760)], [("Robot", 760)])


def test_every_page_of_a_season_keeps_the_ranks_of_ties(daily, clock):
    for moves in (60, 61, 61, 61, 62, 63, 63):
        finish(daily, moves=moves)
    last = visitor_as(finish(daily, moves=63).player)
    close(clock, daily)
    wanted = [1, 2, 2, 2, 5, 6, 6, 6]
    for offset in range(10):
        season = last.get(f"/seasons/fan/all?offset={offset}&limit=3").json()
        assert [line["rank"] for line in season["entries"]] == wanted[offset : offset + 3]
        assert (season["total"], season["me"]["rank"]) == (8, 6)
    assert visitor_as(account()).get("/seasons/fan/all").json()["me"] is None


@pytest.mark.parametrize("path", ["chess/all", "fan/2027-W11", "fan/2027-04", "fan/spring"])
def test_a_season_that_has_not_begun_is_not_found(daily, path):
    assert refusal(Visitor().get(f"/seasons/{path}")) == (404, "not_found")
