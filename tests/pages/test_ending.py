"""The result, and the pages that show a finished game."""

from datetime import timedelta

import pytest
import time_machine
from django.utils.html import strip_tags

from games.models import Attempt, Daily
from kabale.days import today
from tests.support.playing import Visitor, make_daily, refusal, took_a_while, won_yesterday, yesterday
from tests.support.social import Group, known_race_deals


@pytest.fixture
def ada(dailies):
    return Visitor().sign_up("Ada")


def words(visitor, address):
    response = visitor.client.get(address)
    assert response.status_code == 200
    return " ".join(strip_tags(response.text).split())


def ending(visitor, attempt):
    return visitor.client.get(f"/en/ending/?attempt={attempt['id']}")


@pytest.mark.parametrize(
    ("par", "is_fewest", "headline"),
    [(0, True, "Perfect!"), (0, False, "On par!"), (2, False, "2 under par!"), (-3, True, "3 over par")],
)
def test_the_headline_knows_how_well_it_went_and_a_win_is_to_be_shared(ada, dailies, par, is_fewest, headline):
    Daily.objects.filter(game="fan").update(par=dailies["fan"].par + par, par_is_fewest=is_fewest)
    html = ending(ada, ada.win(dailies["fan"])).text
    assert f">{headline}</h2>" in html
    assert html.count("primary") == 1
    assert 'primary block main" data-share' in html


def test_a_regular_sees_the_streak_tick_their_places_the_other_deals_and_yesterday(ada, dailies):
    before = won_yesterday(ada)
    Daily.objects.filter(day=today()).update(featured=False)
    Daily.objects.filter(day=today(), game="fan").update(featured=True)
    ada.post("/leagues", {"name": "Office"})
    won = ada.win(dailies["fan"])
    said = words(ada, "/en/")
    for part in [
        "days in a row2",
        "of 11st",
        "in Office1st",
        "Next: Calculation",
        "1 of 6 done",
        "Yesterday: 1st of 1.",
    ]:
        assert part in said
    assert 'data-before="1">2<' in ending(ada, won).text
    assert f"/replays/{before['id']}/" in ending(ada, won).text
    assert "days in a row" not in words(ada, f"/en/ending/?attempt={before['id']}")


def test_a_game_in_play_has_no_result(ada):
    assert ending(ada, ada.start("fan")).status_code == 404


def test_a_finished_daily_can_be_reviewed_and_shared_wherever_it_is_shown_the_next_morning(ada):
    won = won_yesterday(ada)
    day = yesterday()
    for address in [f"/days/{day}/", f"/boards/fan/{day}/", f"/replays/{won['id']}/", "/my-games/"]:
        html = ada.client.get(address).text
        assert f'href="/review/{won["id"]}/"' in html
        assert f'data-share="{won["id"]}"' in html
        assert "share.js" in html
        assert "data-share" not in Visitor().client.get(address).text


def test_my_games_holds_dailies_practice_and_races_latest_first(ada, dailies, monkeypatch):
    known_race_deals(monkeypatch)
    ada.win(dailies["fan"])
    ada.play(ada.start("calculation", "practice", number=7), "turn")
    ada.start("fan", "practice", number=8)
    race = ada.play(Group(ada, Visitor()).begin()[0], "resign")
    said = words(ada, "/my-games/")
    assert said.index("Practice deal 7") < said.index("Perfect")
    assert "0 of 52 Race" in said
    assert "Practice deal 8" not in said
    assert ada.client.get(f"/en/fan/?attempt={race['id']}")["Location"].startswith("/races/")


def test_a_tables_address_gives_others_the_deal_and_its_player_the_game(ada):
    attempt = ada.start("fan", "practice", number=12)
    address = f"/en/fan/?deal=12&attempt={attempt['id']}"
    assert str(ada.client.get(address).context["play"]["attempt"]["id"]) == attempt["id"]
    assert Visitor().client.get(address).context["play"]["attempt"] is None


def test_a_board_links_to_the_days_around_it_that_have_begun(ada):
    make_daily("fan", yesterday() - timedelta(days=1))
    make_daily("fan", today() + timedelta(days=1))
    html = ada.client.get(f"/boards/fan/{today()}/").text
    assert f"/boards/fan/{yesterday() - timedelta(days=1)}/" in html
    assert "The day after" not in html


def test_between_midnight_and_the_close_yesterdays_pages_say_when_it_can_be_played(db):
    daily, guest, late = make_daily("fan", yesterday()), Visitor(), Visitor()
    with time_machine.travel(daily.ends_at - timedelta(minutes=10)):
        won = guest.win(daily)
    with time_machine.travel(daily.ends_at + timedelta(minutes=10)), pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.conf.settings.KABALE_GAMES", ["fan"])
        make_daily("fan", variant=1)
        link = guest.get(f"/attempts/{won['id']}/share").json()["url"]
        for address in [f"/days/{daily.day}/", f"/boards/fan/{daily.day}/", f"/en/fan/?day={daily.day}", link]:
            assert "You can play it for practice from 01:00" in words(late, address)
        refused = late.post("/attempts", {"game": "fan", "mode": "archive", "day": daily.day})
        assert refusal(refused) == (409, "day_open")
        assert "from 01:00" in refused.json()["error"]["message"]
        assert "Yesterday: you would be 1st of 1." in words(guest, "/en/")
        assert "Yesterday: you are listed as 1st of 1." in words(guest.sign_up(), "/en/")


@pytest.mark.parametrize(
    ("mode", "claimed", "shown"), [("practice", 5_000, 5_000), ("practice", 10**9, None), ("daily", 5_000, None)]
)
def test_a_table_may_take_pauses_off_an_unranked_games_time_only(ada, mode, claimed, shown):
    attempt = took_a_while(ada.start("fan", mode))
    ada.post(f"/attempts/{attempt['id']}/moves", {"at": 0, "moves": ["resign"], "played_ms": claimed})
    stored = Attempt.objects.get()
    assert stored.time_ms >= 120_000
    assert ada.reload(attempt)["played_ms"] == (shown or stored.time_ms)
