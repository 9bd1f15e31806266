"""A change of the site's zone, which comes with a restart."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from games.models import Daily
from games.services import dailies
from games.services.dailies import day_in_play, follow_zone
from kabale.days import times_of, today
from tests.support.boards import NOON, account, visitor_as
from tests.support.playing import Visitor, make_daily, refusal, vouched_deal

pytestmark = pytest.mark.django_db
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
COPENHAGEN, LOS_ANGELES = "Europe/Copenhagen", "America/Los_Angeles"
FURTHEST = ("Pacific/Pago_Pago", "Pacific/Kiritimati")  # 25 hours apart


@pytest.fixture(autouse=True)
def _one_game(settings, monkeypatch):
    settings.KABALE_GAMES = ["fan"]
    monkeypatch.setattr(dailies, "found_fields", lambda game, _day: dailies.stored_fields(vouched_deal(game)))


@pytest.mark.parametrize("hour", [1, 15])
@pytest.mark.parametrize(("stock", "worker"), [(6, True), (6, False), (0, False)])
@pytest.mark.parametrize("zones", [(COPENHAGEN, LOS_ANGELES), (LOS_ANGELES, COPENHAGEN), FURTHEST, FURTHEST[::-1]])
def test_there_is_always_one_open_deal_and_no_day_comes_twice(settings, time_machine, zones, stock, worker, hour):
    settings.TIME_ZONE = zones[0]
    time_machine.move_to(NOON + hour * HOUR, tick=False)
    running = [make_daily("fan", today() + ahead * DAY) for ahead in range(-2, stock + 1)][2]
    settings.TIME_ZONE = zones[1]
    if worker:
        follow_zone()
    offered = []
    for _step in range(40):
        (daily,) = dailies.todays_dailies()
        assert daily.opens_at <= timezone.now() < daily.ends_at
        offered.append(daily.day)
        time_machine.shift(3 * HOUR)
    assert offered == sorted(offered)
    assert offered[0] == running.day
    assert Daily.objects.get(pk=running.pk).closes_at == running.closes_at
    if worker:
        assert all(before.ends_at == after.opens_at for before, after in pairwise(Daily.objects.order_by("day")))
    if stock:
        assert {after - before for before, after in pairwise(offered)} == {0 * DAY, DAY}
    if worker or not stock:
        assert (daily.ends_at, day_in_play()) == (times_of(daily.day).ends_at, today())


def test_a_closed_day_is_not_played_again_where_it_is_still_that_date(settings, time_machine):
    time_machine.move_to(NOON)
    closed, following = make_daily("fan"), make_daily("fan", today() + DAY)
    settings.TIME_ZONE = LOS_ANGELES
    follow_zone()
    time_machine.move_to(closed.closes_at + HOUR)
    assert today() == closed.day
    ada = visitor_as(account("Ada"))
    assert refusal(ada.post("/attempts", {"game": "fan", "mode": "daily", "day": str(closed.day)})) == (409, "day_over")
    assert ada.get("/daily").json()["day"] == ada.win(following)["day"] == str(following.day)
    assert (closed.results.count(), ada.get("/me").json()["streak"]) == (0, 1)
    for page in ("/", "/today/", "/archive/", "/seasons/", f"/boards/fan/{following.day}/"):
        assert Visitor().client.get(page).status_code == 200
