"""The stock of dailies. The Fan and the clock stand for all games here, as their deals are found soonest."""

from datetime import timedelta
from hashlib import sha256
from threading import Semaphore

import pytest
from django.test import Client
from django.utils import timezone

from games import tasks
from games.engine.catalog import seeded_deal
from games.engine.playthrough import replay
from games.models import Daily
from games.services import dailies as service
from games.services import stocking
from games.solvers import vouching
from games.solvers.catalog import solver_for
from games.solvers.vouching import find_deal
from kabale.days import times_of, today
from tests.support.playing import Visitor, make_daily, vouched_deal, yesterday
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db
GAME = "grandfathers-clock"


@pytest.fixture(autouse=True)
def _one_game(settings):
    settings.KABALE_GAMES = [GAME]


@pytest.fixture
def any_level(monkeypatch):
    """Skips grading, and the search for a deal of the day's level. The solvers' tests cover those."""
    for game in ("fan", GAME):
        monkeypatch.setattr(solver_for(game), "ease", lambda _deal: 1.0)
    monkeypatch.setattr(vouching, "find_deal", lambda game, _level, secret: find_deal(game, None, secret))


@pytest.fixture
def run_task(monkeypatch, any_level):
    monkeypatch.setattr(tasks, "enqueue", lambda task: task())
    return tasks.stock_dailies


def stored():
    return list(Daily.objects.order_by("day", "game").values())


def in_days(count):
    return today() + timedelta(days=count)


def test_the_task_stocks_today_and_14_days_and_a_second_run_changes_nothing(run_task, settings):
    settings.KABALE_GAMES = ["fan", GAME]
    run_task()
    first = stored()
    wanted = [(in_days(ahead), game) for ahead in range(15) for game in ("fan", GAME)]
    assert [(row["day"], row["game"]) for row in first] == wanted
    assert stocking.days_in_stock() == 14
    run_task()
    assert stored() == first
    for daily in Daily.objects.all():
        assert len(bytes.fromhex(daily.seed)) >= 16
        assert daily.deal == seeded_deal(daily.game, bytes.fromhex(daily.seed))
        assert replay(daily.deal, daily.solution.split()).won
        assert daily.closes_at == times_of(daily.day).closes_at


def test_a_new_site_gets_past_deals_of_the_day_to_play_and_an_old_one_does_not(run_task, settings, monkeypatch):
    settings.KABALE_GAMES, settings.KABALE_PAST_DEALS = ["fan", GAME], 4
    monkeypatch.setattr(stocking, "DAYS_IN_STOCK", 0)
    run_task()
    past = Daily.objects.filter(day__lt=today()).order_by("day")
    assert [(daily.day, daily.featured) for daily in past] == [(in_days(back), True) for back in range(-4, 0)]
    assert Visitor().start(past[0].game, "archive", day=str(past[0].day))["status"] == "playing"
    past.filter(day=yesterday()).delete()
    assert stocking.days_to_stock() == []


def test_after_an_upgrade_the_new_rules_begin_with_the_next_day(run_task, monkeypatch):
    monkeypatch.setattr(stocking, "DAYS_IN_STOCK", 1)
    for ahead in (0, 1):
        make_daily(GAME, in_days(ahead), edition=1, featured=False, house=None)
    run_task()
    found = [(daily.edition, daily.featured, len(daily.house_games)) for daily in Daily.objects.order_by("day")]
    assert found == [(1, False, 0), (2, True, 3)]
    assert Visitor().get("/daily").json()["featured"] == GAME


def test_the_task_is_on_the_schedule():
    assert tasks.SCHEDULE[tasks.stock_dailies] <= 3600


def test_a_seed_does_not_follow_from_the_date(any_level):
    seeds = set()
    for _site in range(2):
        seeds.add(service.make_daily(GAME, today()).seed)
        Daily.objects.all().delete()
    assert len(seeds) == 2


@pytest.mark.django_db(transaction=True)
def test_workers_that_stock_one_day_at_once_all_get_the_same_deal(any_level):
    made = at_once(*[lambda: service.make_daily(GAME, today()).seed] * 4)
    assert set(made) == {Daily.objects.get().seed}


def test_the_site_makes_today_if_the_worker_has_been_down():
    attempt = Visitor().start(GAME)
    daily = Daily.objects.get()
    assert (daily.day, attempt["level"]) == (today(), "easy")
    assert attempt["position"] == replay(daily.deal, []).position.to_json()


@pytest.mark.django_db(transaction=True)
def test_a_crowd_that_finds_today_missing_is_told_to_come_back_and_holds_few_threads(monkeypatch):
    refused, extra = Semaphore(0), 3

    def found_once_the_rest_are_refused(game, day):
        for _request in range(extra):
            assert refused.acquire(timeout=60)
        return service.stored_fields(vouched_deal(game))

    def ask():
        reply = Client().get("/api/v1/daily")
        refused.release()
        return reply.status_code, reply.has_header("Retry-After")

    monkeypatch.setattr(service, "found_fields", found_once_the_rest_are_refused)
    replies = at_once(*[ask] * (service.MOST_WAITING_FOR_TODAY + extra))
    assert sorted(replies) == [(200, False)] * service.MOST_WAITING_FOR_TODAY + [(503, True)] * extra
    assert Daily.objects.count() == 1


def test_when_tip_changes_only_days_that_have_not_begun_are_vouched_for_again(run_task, monkeypatch):
    monkeypatch.setattr(stocking, "DAYS_IN_STOCK", 2)
    for ahead in (-1, 0, 2):
        make_daily(GAME, in_days(ahead), tip_version=0, solution="stale", level="easy")
    before = stored()
    run_task()
    assert stored()[:2] == before[:2]
    again = Daily.objects.get(day=in_days(2))
    assert (again.seed, again.tip_version) == (before[2]["seed"], solver_for(GAME).tip_version)
    assert replay(again.deal, again.solution.split()).won


def test_a_deal_that_the_new_tip_cannot_win_is_replaced(any_level, monkeypatch):
    old, other = make_daily(GAME, in_days(2), tip_version=0), vouched_deal(GAME, 1)
    monkeypatch.setattr(vouching, "vouch", lambda _game, _seed: None)
    monkeypatch.setattr(vouching, "find_deal", lambda *_wanted: other)
    stocking.stock_daily(GAME, old.day)
    assert Daily.objects.get().seed != old.seed


def test_a_day_that_begins_while_it_is_vouched_for_keeps_its_deal(any_level, monkeypatch, time_machine):
    daily, other = make_daily(GAME, in_days(2), tip_version=0), vouched_deal(GAME, 1)
    before = stored()
    monkeypatch.setattr(vouching, "vouch", lambda _game, _seed: time_machine.move_to(daily.opens_at))
    monkeypatch.setattr(vouching, "find_deal", lambda *_wanted: other)
    stocking.stock_daily(GAME, daily.day)
    assert stored() == before


def test_days_to_come_follow_a_change_of_the_sites_zone(settings, run_task, monkeypatch):
    monkeypatch.setattr(stocking, "DAYS_IN_STOCK", 0)
    daily = make_daily(GAME, in_days(3))
    settings.TIME_ZONE = "America/Nuuk"
    run_task()
    assert Daily.objects.get(pk=daily.pk).opens_at == times_of(daily.day).opens_at != daily.opens_at


def test_the_stock_is_counted_up_to_its_first_gap():
    for ahead in (0, 1, 2, 4):
        make_daily(GAME, in_days(ahead))
    assert stocking.days_in_stock() == 2


def test_a_deal_is_revealed_at_its_close_and_matches_the_commitment_made_before(time_machine):
    daily, visitor = make_daily(GAME), Visitor()
    address = f"/daily/{GAME}/{daily.day}"
    time_machine.move_to(daily.closes_at - timedelta(seconds=1), tick=False)
    before = visitor.get(address).json()
    assert not before["closed"]
    assert not {"seed", "deal", "solution"} & set(before)
    time_machine.move_to(daily.closes_at)
    after = visitor.get(address).json()
    assert before["commitment"] == sha256(f"{GAME}/{daily.day}/{after['seed']}".encode()).hexdigest()
    assert after["deal"] == seeded_deal(GAME, bytes.fromhex(after["seed"])).to_json()
    assert replay(daily.deal, after["solution"]).won


def test_a_day_to_come_or_before_the_site_is_not_found():
    make_daily(GAME, in_days(1))
    visitor = Visitor()
    for day in (in_days(1), yesterday(), "9999-12-31", "0001-01-01"):
        assert visitor.get(f"/daily/{GAME}/{day}").status_code == 404
        assert visitor.post("/attempts", {"game": GAME, "mode": "archive", "day": str(day)}).status_code == 404
    assert visitor.post("/attempts", {"game": GAME, "mode": "daily", "day": str(in_days(1))}).status_code == 404


def test_a_program_is_told_the_easiest_game(settings):
    settings.KABALE_GAMES = ["fan", GAME]
    make_daily("fan", level="easy", ease=0.8)
    make_daily(GAME, level="medium", ease=0.5)
    shown = Visitor().get("/daily").json()
    assert shown["easiest"] == "fan"
    assert shown["day"] == str(timezone.localdate())
