import pytest

from games.engine.catalog import GAMES, practice_deal
from games.engine.playthrough import replay
from games.models import Attempt
from games.solvers.practice import practice_numbers
from kabale.days import today
from tests.support.playing import Visitor, make_daily, refusal, vouched_deal, yesterday


def opening(deal):
    return replay(deal, []).position.to_json()


def test_looking_at_today_starts_no_clock_and_shows_no_card(guest, dailies):
    response = guest.get("/daily")
    assert [game["game"] for game in response.json()["games"]] == list(GAMES)
    assert not any(f'"{card}"' in response.text for card in dailies["fan"].deal.fans[0])
    assert "no-store" in response["Cache-Control"]
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("game", GAMES)
def test_a_daily_starts_once_and_is_resumed_after_that(guest, dailies, game):
    first, second = (guest.post("/attempts", {"game": game, "mode": "daily"}) for _click in range(2))
    attempt = first.json()
    assert (first.status_code, second.status_code, second.json()["id"]) == (201, 200, attempt["id"])
    assert (attempt["day"], attempt["status"], attempt["log"]) == (str(today()), "playing", [])
    assert attempt["position"] == opening(dailies[game].deal)
    assert guest.get("/daily").json()["open"] == [{"id": attempt["id"], "game": game, "day": str(today())}]


def test_a_finished_daily_gives_no_second_try(guest):
    ended = guest.play(guest.start("fan"), "resign")
    assert guest.start("fan") == ended
    assert guest.get("/daily").json()["open"] == []


def test_another_device_resumes_the_attempt_with_its_clock_and_helps(dailies, time_machine):
    time_machine.move_to(dailies["calculation"].opens_at, tick=False)
    phone = Visitor().sign_up()
    attempt = phone.start("calculation")
    time_machine.shift(5)
    attempt = phone.play(attempt, "turn", "undo", "turn")
    phone.tip(attempt)
    time_machine.shift(60)
    resumed = Visitor().sign_in(phone.name).start("calculation")
    assert resumed == phone.reload(attempt)
    assert (resumed["id"], resumed["log"], resumed["position"]) == (attempt["id"], attempt["log"], attempt["position"])
    assert (resumed["elapsed_ms"], resumed["score"]["time_ms"], resumed["score"]["helps"]) == (65_000, 5_000, 2)


def test_a_practice_deal_is_started_by_its_number(guest):
    attempt = guest.start("trefoil", "practice", number=12)
    assert (attempt["position"], attempt["ranked"]) == (opening(practice_deal("trefoil", 12)), False)


@pytest.mark.parametrize("game", GAMES)
def test_without_a_number_practice_is_a_graded_deal_and_easy_unless_asked(guest, game):
    for asked, level in (({}, "easy"), ({"level": "hard"}, "hard")):
        attempt = guest.start(game, "practice", **asked)
        assert attempt["number"] in practice_numbers(game, level)
        assert attempt["level"] == level


def test_the_archive_takes_a_closed_day_and_an_open_one_only_after_the_ranked_try(guest, time_machine):
    past = make_daily("fan", yesterday(), variant=1)
    time_machine.move_to(past.closes_at)
    assert guest.start("fan", "archive", day=str(past.day))["position"] == opening(past.deal)
    todays = {"game": "fan", "mode": "archive", "day": str(today())}
    assert refusal(guest.post("/attempts", todays)) == (409, "day_open")
    ranked = guest.start("fan")
    assert refusal(guest.post("/attempts", todays)) == (409, "day_open")
    guest.play(ranked, "resign")
    assert guest.post("/attempts", todays).json()["ranked"] is False


def test_a_custom_deal_keeps_its_redeals_or_draws_its_own(guest):
    deal = practice_deal("trefoil", 5)
    bare = {"fans": deal.to_json()["fans"]}
    given, drawn, drawn_again = (
        guest.play(guest.start("trefoil", "custom", deal=sent), "redeal")["position"]
        for sent in (deal.to_json(), bare, bare)
    )
    assert given == replay(deal, ["redeal"]).position.to_json()
    assert given != drawn != drawn_again


def test_only_the_ranked_try_reaches_a_board_or_a_streak(dailies):
    ada, daily = Visitor().sign_up(), dailies["fan"]
    ada.play(ada.start("fan"), "resign")
    assert ada.play(ada.start("fan", "archive", day=str(daily.day)), *daily.solution.split())["status"] == "won"
    other = vouched_deal("fan", 1)
    assert ada.play(ada.start("fan", "custom", deal=other.deal.to_json()), *other.solution)["status"] == "won"
    assert [line["cards_up"] for line in ada.get(f"/leaderboards/fan/{daily.day}").json()["entries"]] == [0]
    assert ada.get("/me").json()["streak"] == 0


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"mode": "daily"}, "“game” is missing."),
        ({"game": "klondike", "mode": "daily"}, "there is no game “klondike”"),
        ({"game": "fan", "mode": "race"}, "“mode” cannot have that value."),
        ({"game": "fan", "mode": "daily", "day": "2026-02-30"}, "“day” cannot have that value."),
        ({"game": "fan", "mode": "daily", "day": 0}, "“day” cannot have that value."),
        ({"game": "fan", "mode": "archive"}, "“day” is missing."),
        ({"game": "fan", "mode": "practice", "number": 0}, "numbered from 1"),
        ({"game": "fan", "mode": "practice", "number": 10**30}, "numbered from 1"),
        ({"game": "fan", "mode": "practice", "number": True}, "“number” cannot have that value."),
        ({"game": "fan", "mode": "custom"}, "“deal” is missing."),
        ({"game": "fan", "mode": "custom", "deal": 5}, "“deal” cannot have that value."),
        ({"game": "fan", "mode": "custom", "deal": {"fans": [["AH", "AH"]]}}, "A♥ appears twice"),
        ({"game": "fan", "mode": "custom", "deal": {"game": "trefoil"}}, "a deal of Trefoil, not The Fan"),
        ({"game": "fan", "mode": "custom", "deal": "AH 2H\n3H \0\ud800"}, "line 2: “??” is not a card"),
    ],
)
def test_a_bad_start_is_422_and_names_its_cause(guest, body, cause):
    response = guest.post("/attempts", body)
    assert refusal(response) == (422, "invalid")
    assert cause in response.json()["error"]["message"]
    assert not Attempt.objects.exists()


def test_a_game_that_the_site_does_not_offer_is_not_found(guest, settings):
    settings.KABALE_GAMES = ["calculation"]
    assert refusal(guest.post("/attempts", {"game": "fan", "mode": "practice"})) == (404, "not_offered")
