"""An attempt belongs to the day on which it started, on the nights when the clocks change too."""

from datetime import date, timedelta

import pytest

from games.models import Attempt
from games.services.closing import close_days
from games.signals import daily_closed
from tests.support.playing import Visitor, make_daily, refusal

MINUTE = timedelta(minutes=1)
EVENINGS = [date(2026, 12, 25), date(2027, 3, 27), date(2027, 3, 28), date(2027, 10, 30), date(2027, 10, 31)]


@pytest.fixture(params=EVENINGS, ids=str)
def daily(request, db, settings, time_machine):
    """At 23:58, with the next day stocked."""
    settings.KABALE_GAMES = ["fan"]
    make_daily("fan", request.param + timedelta(days=1), variant=1)
    evening = make_daily("fan", request.param)
    time_machine.move_to(evening.ends_at - 2 * MINUTE, tick=False)
    return evening


def board(visitor, day):
    return visitor.get(f"/leaderboards/fan/{day}").json()["entries"]


def test_a_game_started_at_2358_and_won_at_0005_counts_for_the_day_before(daily, time_machine):
    ada = Visitor().sign_up()
    attempt = ada.start("fan")
    time_machine.shift(7 * MINUTE)
    today = ada.get("/daily").json()
    assert today["day"] == str(daily.day + timedelta(days=1))
    assert today["open"] == [{"id": attempt["id"], "game": "fan", "day": str(daily.day)}]
    assert ada.play(attempt, *daily.solution.split())["status"] == "won"
    assert [(line["player"], line["time_ms"]) for line in board(ada, daily.day)] == [(ada.name, 420_000)]
    assert board(ada, today["day"]) == []
    assert ada.start("fan")["position"] != attempt["position"]


def test_a_start_repeated_after_midnight_starts_no_new_clock(daily, time_machine):
    early, late = Visitor(), Visitor()
    attempt = early.start("fan", day=str(daily.day))
    time_machine.shift(3 * MINUTE)
    assert early.start("fan", day=str(daily.day))["id"] == attempt["id"]
    assert refusal(late.post("/attempts", {"game": "fan", "mode": "daily", "day": str(daily.day)})) == (409, "day_over")
    assert Attempt.objects.count() == 1


def test_the_close_is_checked_at_every_append_and_scores_the_game_as_it_stands(daily, time_machine):
    ada, log = Visitor().sign_up(), daily.solution.split()
    attempt = ada.start("fan")
    time_machine.move_to(daily.ends_at + 60 * MINUTE - timedelta(seconds=1), tick=False)
    attempt = ada.play(attempt, *log[:2])
    time_machine.shift(1)
    late = ada.offer(attempt, log[2])
    assert (*refusal(late), late.json()["attempt"]["status"]) == (409, "over", "ended")
    assert [line["cards_up"] for line in board(ada, daily.day)] == [attempt["score"]["cards_up"]]


@pytest.mark.parametrize("daily", EVENINGS[:1], indirect=True, ids=str)
def test_the_sweep_scores_abandoned_games_and_settles_the_day_once(daily, time_machine):
    ada, settled = Visitor().sign_up(), []
    left = ada.play(ada.start("fan"), *daily.solution.split()[:2])
    ada.start("fan", "practice", number=1)

    def note(daily, **_more):
        settled.append((daily.day, daily.attempts.filter(status="playing").count()))

    daily_closed.connect(note)
    for minutes in (61, 1, 1):
        time_machine.shift(minutes * MINUTE)
        close_days()
        assert settled == ([] if minutes == 61 else [(daily.day, 0)])
    assert [line["cards_up"] for line in board(ada, daily.day)] == [left["score"]["cards_up"]]
    assert Attempt.objects.get(status="playing").mode == "practice"
