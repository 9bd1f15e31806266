"""No page's queries grow with the number of players or of days."""

from datetime import timedelta

from django.template.loader import render_to_string

from games.replies import show_today
from leaderboards.services import moderation
from tests.support.boards import account, close, finish, visitor_as
from tests.support.playing import Visitor, make_daily
from tests.support.social import count_queries, make_league

# For a player who has finished both days, and for a visitor who has never played.
# A day's hub takes one more for each further game, and another if the player has finished it.
QUERIES = {
    "/today/": (18, 7),
    "/days/{closed}/": (9, 6),
    "/archive/": (6, 5),
    "/boards/fan/{open}/": (15, 10),
    "/boards/fan/{closed}/": (13, 8),
    "/boards/fan/{open}/?page=1": (15, 10),
    "/boards/fan/{closed}/deal.json": (3, 3),
    "/seasons/": (11, 9),
    "/seasons/fan/all/": (8, 6),
    "/replays/{replay}/": (4, 4),
    "/replays/{replay}.json": (2, 2),
    "/api/v1/me": (4, 1),
    "/api/v1/leaderboards/fan/{open}": (10, 6),
    "/api/v1/leaderboards/fan/{open}?offset=1": (11, 7),
    "/api/v1/seasons/all/all": (6, 4),
    "/api/v1/replays/{replay}": (2, 2),
}
IN_A_LEAGUE = {"/boards/fan/{open}/?league={league}": 16, "/seasons/?league={league}": 11}
FOR_STAFF = {"result": 5, "fastwin": 5, "day": 5, "competitor": 3, "decision": 3}


def test_every_page_takes_the_same_few_queries_on_a_small_site_and_a_larger(daily, clock, staff):
    ada, moderator = visitor_as(account("Ada")), visitor_as(staff)
    replay = ada.win(daily)["id"]
    close(clock, daily)
    current = make_daily("fan")
    ada.win(current)
    places = {"open": current.day, "closed": daily.day, "replay": replay, "league": make_league(ada)["id"]}

    moderator.get("/me")  # the first request of a session records its device

    def grow(size):
        for _player in range(size):
            finish(current, finish(daily, moves=99).player.username, moves=99)
        moderation.hide(finish(daily), staff)
        current.results.exclude(player=ada.player).update(set_aside="too_fast")
        finish(make_daily("fan", daily.day - timedelta(days=size)), "Ada")
        close(clock, daily)

    for size in (1, 40):
        grow(size)
        paths = {path: path.format(**places) for path in (*QUERIES, *IN_A_LEAGUE)}
        found = {path: tuple(count_queries(who, paths[path]) for who in (ada, Visitor())) for path in QUERIES}
        assert found == QUERIES
        assert {path: count_queries(ada, paths[path]) for path in IN_A_LEAGUE} == IN_A_LEAGUE
        assert {name: count_queries(moderator, f"/admin/leaderboards/{name}/") for name in FOR_STAFF} == FOR_STAFF


def test_the_live_board_costs_the_play_page_no_query(daily, django_assert_num_queries):
    context = {"game": "fan", "today": show_today(None)}
    with django_assert_num_queries(0):
        assert f"/boards/fan/{daily.day}/" in render_to_string("leaderboards/live_board.html", context)
