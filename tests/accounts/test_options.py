import json
from urllib.parse import unquote

import pytest

from accounts.services.preferences import MOST_OPTIONS
from tests.support.accounts import close, member
from tests.support.playing import Visitor, make_daily
from tests.support.social import make_league

pytestmark = pytest.mark.django_db


def choose(visitor, **options):
    return visitor.send("PATCH", "/me/options", {"options": options})


def set_visibility(visitor, *switches):
    visitor.submit("/accounts/visibility/", **dict.fromkeys(switches, "on"))


def names_on(visitor, daily, query=""):
    return [line["player"] for line in visitor.get(f"/leaderboards/fan/{daily.day}{query}").json()["entries"]]


def test_options_and_language_follow_the_account_to_a_new_device():
    ada = member("Ada")
    choose(ada, cards="four-colour", clock=False)
    ada.client.get("/language/da/")
    new = Visitor().sign_in("Ada")
    told_to_the_table = json.loads(unquote(new.client.cookies["owner"].value.partition(".")[2]))
    assert told_to_the_table == {"cards": "four-colour", "clock": False, "language": "da"}
    assert '<html lang="da">' in new.client.get("/accounts/").text


def test_the_accounts_language_wins_over_the_guests():
    member("Ada").client.get("/language/da/")
    guest = Visitor()
    guest.client.get("/language/en/")
    assert '<html lang="da">' in guest.sign_in("Ada").client.get("/accounts/").text


def test_two_devices_do_not_undo_each_others_choices():
    choose(member("Ada"), clock=False)
    assert choose(Visitor().sign_in("Ada"), cards="big").json() == {"options": {"clock": False, "cards": "big"}}


@pytest.mark.parametrize(
    "options",
    [
        {"language": "xx"},
        {"cards": "x" * 25},
        {"cards": ["big"]},
        {"cards": "a\x00"},
        {"a b": 1},
        {f"option{number}": True for number in range(MOST_OPTIONS + 1)},
    ],
)
def test_bad_options_are_refused_and_none_is_stored(options):
    ada = member("Ada")
    assert choose(ada, clock=True, **options).status_code == 422
    assert ada.player.options == {}


def test_a_player_off_the_public_boards_still_plays_in_leagues():
    daily, ada, bea = make_daily("fan"), member("Ada"), member("Bea")
    league = make_league(bea, ada)
    ada.win(daily)
    assert names_on(bea, daily) == ["Ada"]
    set_visibility(ada, "profile_is_public")
    assert names_on(bea, daily) == []
    close(daily)
    assert names_on(bea, daily, f"?league={league['id']}") == ["Ada"]
    assert bea.get("/seasons/fan/all").json()["entries"] == []


def test_one_who_leaves_the_public_boards_keeps_a_nameless_place_in_the_public_seasons():
    daily, ada, bea = make_daily("fan"), member("Ada"), member("Bea")
    league = make_league(ada, bea)
    ada.win(daily)
    close(daily)
    [line] = bea.get("/seasons/fan/all").json()["entries"]
    set_visibility(ada, "profile_is_public")
    assert bea.get("/seasons/fan/all").json()["entries"] == [line | {"player": None, "private": True}]
    page = bea.client.get("/seasons/all/all/").text
    assert ("Anonymous player" in page, "Ada" in page) == (True, False)
    assert bea.get(f"/seasons/fan/all?league={league['id']}").json()["entries"][0]["player"] == "Ada"
    set_visibility(ada, "on_public_boards", "profile_is_public")
    assert bea.get("/seasons/fan/all").json()["entries"] == [line]


def test_coming_back_on_the_boards_changes_no_closed_day():
    closed, still_open, ada = make_daily("fan"), make_daily("trefoil"), member("Ada")
    set_visibility(ada)
    ada.win(closed)
    ada.win(still_open)
    close(closed)
    set_visibility(ada, "on_public_boards")
    assert names_on(ada, closed) == []
    assert ada.get(f"/leaderboards/trefoil/{still_open.day}").json()["total"] == 1


@pytest.mark.parametrize("path", ["/players/{}/", "/api/v1/players/{}"])
def test_a_private_profile_is_like_none_at_all_to_others(path):
    ada, bea = member("Ada"), member("Bea")
    assert bea.client.get(path.format("Ada")).status_code == 200
    set_visibility(ada, "on_public_boards")
    assert bea.client.get(path.format("Ada")).status_code == bea.client.get(path.format("Cia")).status_code == 404
    assert ada.client.get(path.format("Ada")).status_code == 200
