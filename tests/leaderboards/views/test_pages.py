import re
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from accounts.services.personal_data import erase
from games.engine.moves import read_log
from leaderboards.services import moderation
from leaderboards.templatetags.board_parts import clock_time
from tests.support.boards import account, close, finish, visitor_as
from tests.support.playing import Visitor, make_daily


def html(path, visitor=None, **more):
    response = (visitor or Visitor()).client.get(path, **more)
    assert response.status_code == 200
    return re.sub(r'<template.*</template>|<ol class="podium".*?</ol>', "", response.text, flags=re.DOTALL)


def words(*arguments, **more):
    return " ".join(strip_tags(html(*arguments, **more)).split())


def names(page):
    return re.findall(r'data-part="player">([^<]*)<', page)


def crowd(daily, size):
    return [finish(daily, f"p{place}", moves=daily.par + place).player for place in range(1, size + 1)]


def test_the_hub_tells_each_deals_difficulty_and_how_it_stands_for_me(daily, settings):
    settings.KABALE_GAMES = ["fan", "trefoil", "la-belle-lucie"]
    make_daily("trefoil", level="hard")
    make_daily("la-belle-lucie")
    finish(daily, moves=1)
    ada = visitor_as(account("Ada"))
    ada.win(daily)
    attempt = ada.start("trefoil")
    text = words("/today/", ada)
    assert "2 have played ✓ Perfect. 2nd of 2." in text
    assert re.search("Trefoil Hard .* Under way, with 4 cards up. Continue.* La Belle Lucie .* Play", text)
    assert "day in a row1" in text
    assert "1 of 3 done" in text
    assert html("/today/", ada).count("primary") == 1
    assert f"?attempt={attempt['id']}" in html("/today/", ada)


def test_after_midnight_the_hub_leads_back_to_yesterdays_unfinished_game(daily, clock):
    guest = Visitor()
    guest.start("fan")
    clock.move_to(daily.ends_at + timedelta(minutes=10))
    make_daily("fan")
    assert "You have not finished The Fan from yesterday." in words("/today/", guest)
    clock.move_to(daily.closes_at)
    assert "not finished" not in words("/today/", guest)


def test_the_calendar_leads_to_a_closed_day_whose_win_touches_no_board_or_streak(daily):
    past, ada = make_daily("fan", daily.day - timedelta(days=15)), visitor_as(account("Ada"))
    assert "?month=2027-02" in html("/archive/")
    assert f'class="day" href="/days/{past.day}/"' in html("/archive/?month=2027-02", ada)
    assert f"/en/fan/?day={past.day}" in html(f"/days/{past.day}/", ada)
    ada.play(ada.start("fan", "archive", day=str(past.day)), *read_log(past.solution))
    assert f'class="day won" href="/days/{past.day}/"' in html("/archive/?month=2027-02", ada)
    assert "0 have played Solved later, for practice." in words(f"/days/{past.day}/", ada)
    assert ada.get("/me").json()["best_streak"] == 0


@pytest.mark.parametrize(("place", "shown"), [(1, range(1, 11)), (10, range(1, 13)), (12, range(1, 15))])
def test_a_board_near_its_top_shows_no_line_twice(daily, place, shown):
    me = visitor_as(crowd(daily, 16)[place - 1])
    assert names(html(f"/boards/fan/{daily.day}/", me)) == [f"p{number}" for number in shown]


def test_a_board_shows_the_top_the_lines_around_mine_and_my_place_among_the_wins(daily):
    me, path = visitor_as(crowd(daily, 60)[39]), f"/boards/fan/{daily.day}/"
    assert names(html(path, me)) == [f"p{number}" for number in (*range(1, 11), *range(38, 43))]
    text = words(path, me)
    assert "You are 40th. 686 points so far. You beat 33% of the others." in text
    assert f"{daily.par}–{daily.par + 2}, Par" in text
    assert f"{daily.par + 39}–{daily.par + 41}, You" in text
    assert names(html(f"{path}?page=2")) == [f"p{number}" for number in range(51, 61)]
    assert "The list is not that long." in words(f"{path}?page=9")


def test_a_guest_is_invited_to_take_their_place_while_the_day_is_open(daily, clock):
    guest, path = Visitor(), f"/boards/fan/{daily.day}/"
    guest.win(daily)
    assert names(html(path, guest)) == ["You"]
    assert "You would be 1st. Sign up to take your place." in words(path, guest)
    close(clock, daily)
    assert "You would be 1st. You are not listed on this leaderboard." in words(path, guest)


def test_a_name_leads_to_its_profile_only_if_that_is_public(daily, clock):
    finish(daily, "O'Hara")
    finish(daily, "Shy", moves=61, profile_is_public=False)
    gone = finish(daily, "Gone", moves=62).player
    close(clock, daily)
    erase(gone)
    for page in (html(f"/boards/fan/{daily.day}/"), html("/seasons/")):
        assert names(page) == ["O&#x27;Hara", "Shy", "Deleted player"]
        assert re.findall('href="/players/([^"]*)"', page) == ["O&#x27;Hara/"]


def test_a_board_says_what_staff_have_done(daily, staff):
    result = finish(daily, "Ada")
    moderation.hide(result, staff)
    moderation.void(daily, staff)
    text = words(f"/boards/fan/{daily.day}/", visitor_as(result.player))
    assert "Staff have taken your result off the leaderboard." in text
    assert "Staff have voided this day." in text


def test_a_season_tells_my_place_and_leads_to_its_page_and_to_earlier_seasons(daily, clock):
    make_daily("fan", daily.day - timedelta(days=7))
    me = visitor_as(crowd(daily, 51)[-1])
    close(clock, daily)
    assert "You are 51st of 51, with 530 points. Go to that page." in words("/seasons/", me)
    assert names(html("/seasons/fan/2027-03/?page=2", me)) == ["p51"]
    assert re.findall(r"/seasons/all/(2027-W\d+)/", html("/seasons/")).count("2027-W09") == 1
    assert "2027-W11" not in html("/seasons/")


def test_a_replay_stands_beside_the_best_known_solution(daily, clock):
    ada = visitor_as(account("Ada"))
    attempt = ada.start("fan")
    ada.play(attempt, attempt["legal"][0], "undo", "resign")
    close(clock, daily)
    path = f"/replays/{attempt['id']}/"
    assert path in html(f"/boards/fan/{daily.day}/")
    tracks = Visitor().client.get(path).context["tracks"]
    assert [(track.label, track.log) for track in tracks] == [
        ("Ada", [attempt["legal"][0], "undo", "resign"]),
        ("Best known", read_log(daily.solution)),
    ]


@pytest.mark.parametrize(
    "path",
    [
        *("/days/2027-02-30/", "/days/0001-01-01/", "/days/9999-12-31/", "/boards/chess/2027-03-10/"),
        *(f"/boards/fan/2027-03-10/?page={page}" for page in ("0", "-1", "x", "²", "9" * 5_000)),
        *("/archive/?month=2027-04", "/archive/?month=all", "/archive/?month=2027-W10", "/archive/?month=%00"),
        *("/seasons/fan/2027-W11/", "/seasons/chess/all/", "/seasons/?league=1"),
    ],
    ids=lambda path: path[:40],
)
def test_a_wrong_address_is_not_found(daily, path):
    assert Visitor().client.get(path).status_code == 404


def test_the_pages_speak_danish(daily):
    finish(daily, helps=1)
    danish = {"headers": {"Accept-Language": "da"}}
    assert "Dagens kabaler" in words("/today/", **danish)
    assert "✓ med hjælp" in words(f"/boards/fan/{daily.day}/", **danish)
    assert "Uge 10, 2027" in words("/seasons/", **danish)
    assert "Marts 2027" in words("/archive/", **danish)


@pytest.mark.parametrize(("milliseconds", "shown"), [(999, "0:00"), (247_000, "4:07"), (3_847_000, "1:04:07")])
def test_a_time_is_written_as_on_a_clock(milliseconds, shown):
    assert clock_time(milliseconds) == shown
