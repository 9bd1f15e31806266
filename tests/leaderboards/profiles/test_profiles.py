from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import Player
from kabale.days import today
from leaderboards.charts import MOST_STEPS, plot
from leaderboards.models import Result
from tests.support.playing import Visitor, make_daily
from tests.support.social import A_CARD, A_MOVE, count_queries


@pytest.fixture
def ada(db):
    """It is noon on 3 March. She won The Fan on the last days of February, then lost it, and won on two days more."""
    with time_machine.travel("2027-02-27 12:00 +0100") as clock:
        ada = Visitor().sign_up("Ada Ø")
        for over_par in (6, 4, None, 2, 0):
            clock.shift(timedelta(days=Result.objects.exists()))
            daily = make_daily("fan")
            if over_par is None:
                ada.play(ada.start("fan"), "resign")
            else:
                daily.par = ada.win(daily)["score"]["moves"] - over_par
                daily.save()
        make_daily("calculation")
        ada.play(ada.start("calculation"), "resign")
        yield ada


def test_a_profile_has_streaks_win_rates_days_and_moves_against_par(ada):
    ada.play(ada.start("fan", "practice", number=1), "resign")
    ada.play(ada.start("fan", "archive", day="2027-02-27"), "resign")
    profile = Visitor().get("/players/ada ø").json()
    assert (profile["player"], profile["streak"], profile["best_streak"]) == ("Ada Ø", 2, 2)
    assert profile["games"] == [
        {"game": "calculation", "played": 1, "won": 0, "over_par": None},
        {"game": "fan", "played": 5, "won": 4, "over_par": 3.0},
    ]
    assert [(day["day"][5:], day["played"], day["won"]) for day in profile["days"]] == [
        ("02-27", 1, 1), ("02-28", 1, 1), ("03-01", 1, 0), ("03-02", 1, 1), ("03-03", 2, 1),
    ]  # fmt: skip
    assert [win["moves"] - win["par"] for win in profile["wins"]] == [6, 4, 2, 0]


def test_the_page_says_the_same_and_tells_the_trend_in_words(ada):
    page = Visitor().client.get("/players/Ada Ø/").text
    assert "<b>80%</b>" in page
    assert "averaged +5 against par, and the later half +1" in page
    assert (page.count('<span class="day won">'), page.count('<span class="day tried">')) == (2 + 1, 1 + 1)  # and a key


def test_the_calendar_turns_from_the_first_month_played_to_this_one(ada):
    march, february = (ada.client.get(f"/players/Ada Ø/{query}").text for query in ("", "?month=2027-02"))
    assert ("?month=2027-02#" in march, "?month=2027-04" in march) == (True, False)
    assert ("?month=2027-03#" in february, "?month=2027-01" in february) == (True, False)
    for month in ("2027-04", "2027-13", "2027-W01", "all", "0001-01", "%00"):
        assert ada.client.get(f"/players/Ada Ø/?month={month}").status_code == 404


def test_a_profile_gives_no_card_move_or_attempt_of_a_day_that_is_open(ada):
    assert timezone.now() < Result.objects.filter(day=today()).first().daily.closes_at
    text = Visitor().get("/players/Ada Ø").text + Visitor().client.get("/players/Ada Ø/").text
    assert not A_CARD.search(text)
    assert not A_MOVE.search(text)
    assert not any(str(pk) in text for pk in Result.objects.values_list("pk", flat=True))


def test_a_result_that_staff_have_hidden_is_not_counted(ada):
    Result.objects.filter(day=today()).update(hidden=True)
    assert [(game["game"], game["played"]) for game in ada.get("/players/Ada Ø").json()["games"]] == [("fan", 4)]


def test_the_pages_queries_do_not_grow_with_what_was_played(ada):
    newcomer = Visitor().sign_up("New")
    newcomer.win(make_daily("trefoil"))
    assert [count_queries(ada, f"/players/{name}/") for name in ("New", "Ada Ø")] == [13, 12]  # New missed yesterday


def test_a_private_profile_is_404_to_all_but_its_owner(db):
    owner = Visitor().sign_up("Shy")
    Player.objects.update(profile_is_public=False)
    assert owner.get("/players/Shy").status_code == 200
    assert "Only you can see this page" in owner.client.get("/players/Shy/").text
    for other in (Visitor(), Visitor().sign_up()):
        assert other.client.get("/players/Shy/").status_code == 404
        assert other.get("/players/Shy").json() == other.get("/players/Nobody").json()


def test_an_account_that_may_not_sign_in_has_no_profile(db):
    Visitor().sign_up("Gone")
    Player.objects.update(is_active=False)
    assert Visitor().get("/players/Gone").status_code == 404


@pytest.mark.parametrize("name", ["None", "%00", "%ED%A0%80", "x" * 5000])
def test_no_name_finds_a_guest_or_breaks_the_page(db, name):
    guest = Visitor()
    guest.start("fan", "practice", number=1)
    assert (guest.get(f"/players/{name}").status_code, guest.client.get(f"/players/{name}/").status_code) == (404, 404)


@given(st.lists(st.integers(-60, 5000), min_size=3, max_size=60))
def test_the_plot_holds_every_win_and_par_on_a_few_round_ticks(over_par):
    trend = plot(over_par)
    assert all(0 <= across <= 100 and 0 <= height <= 100 for across, height in trend.dots + trend.mean)
    assert 0 in dict(trend.ticks)
    assert 2 <= len(trend.ticks) <= MOST_STEPS + 2
