from datetime import timedelta

import pytest
import time_machine

from bulletins.reminders.models import SigningKey, Subscription
from bulletins.reminders.push import public_key
from bulletins.reminders.services import MOST_DEVICES, send_due
from games.models import Daily
from tests.support.playing import Visitor, refusal, won_yesterday
from tests.support.push import KEYS, push_service, wishes  # noqa: F401
from tests.support.social import make_league
from tests.support.tournaments import Cup


@pytest.fixture
def deal(dailies):
    return Daily.objects.get(featured=True)


@pytest.fixture
def sent_at(push_service, deal):  # noqa: F811
    """What two runs send, so many hours into the day, which is in Copenhagen."""

    def sent(hours):
        push_service.messages.clear()
        with time_machine.travel(deal.opens_at + timedelta(hours=hours)):
            send_due()
            send_due()
        return [(message["device"], message["text"]) for message in push_service.messages]

    sent.service = push_service
    return sent


def asking(visitor=None, language="en", **changes):
    visitor = visitor or Visitor()
    assert visitor.post("/me/reminders", wishes(**changes), {"X-Language": language}).status_code == 204
    return visitor


def test_todays_deal_comes_once_at_the_devices_own_hour_unless_it_is_played(sent_at, deal):
    asking(device="london", hour=14, zone="Europe/London")
    asking(device="aarhus", hour=14, zone="Europe/Copenhagen", language="da")
    asking(device="played", hour=14, zone="Europe/Copenhagen").start(deal.game)
    asking(device="never")
    assert sent_at(13.9) == []
    [(device, text)] = sent_at(14.1)
    assert (device, text.partition(":")[0]) == ("aarhus", "Dagens kabale er klar")
    assert [device for device, _text in sent_at(15.5)] == ["london"]
    assert sent_at.service.authorization.endswith(f"k={public_key()}")


def test_a_streak_is_warned_of_late_in_the_day_but_not_after_another_reminder_or_a_win(sent_at, dailies):
    ada, bo, cy = (Visitor().sign_up() for _player in range(3))
    before = won_yesterday(ada)
    for other in (bo, cy):
        with time_machine.travel(dailies["fan"].opens_at - timedelta(hours=1)):
            other.win(Daily.objects.get(day=before["day"]))
    asking(ada, device="ada", streak=True)
    asking(bo, device="bo", streak=True, hour=13)
    asking(cy, device="cy", streak=True).win(dailies["fan"])
    asking(device="newcomer", streak=True)
    assert [device for device, _text in sent_at(14.5)] == ["bo"]
    assert sent_at(20.9) == []
    assert sent_at(21.1) == [("ada", "Win a deal today to make it 2 days in a row.")]


def test_a_tournament_is_told_to_its_entrants_or_its_league_even_after_the_days_reminder(sent_at, deal):
    ada, bo, cy = (asking(Visitor().sign_up(), device=name, tournaments=True, hour=12) for name in ("ada", "bo", "cy"))
    league = make_league(ada, bo)
    for hours, more in [(14, {"league": league["id"]}), (15, {})]:
        Cup(ada, *([] if more else [cy]), starts_at=(deal.opens_at + timedelta(hours=hours)).isoformat(), **more)
    assert len(sent_at(13.5)) == 3
    assert sorted(sent_at(13.9)) == [(name, "Friday Cup starts in a few minutes.") for name in ("ada", "bo")]
    assert "cy" in dict(sent_at(14.9))
    assert "bo" not in dict(sent_at(14.9))


@pytest.mark.parametrize(("answer", "tries", "kept"), [(410, 1, 0), (404, 1, 0), (503, 2, 1), (400, 1, 1), (307, 1, 1)])
def test_a_dead_device_is_dropped_a_busy_service_tried_again_and_no_redirect_followed(sent_at, answer, tries, kept):
    asking(hour=13)
    sent_at.service.answers.append(answer)
    assert (len(sent_at(14.5)), Subscription.objects.count()) == (tries, kept)


@pytest.mark.parametrize(
    "changes",
    [
        {"endpoint": "https://example.org/push"},
        {"endpoint": "http://fcm.googleapis.com/send/1"},
        {"endpoint": "https://fcm.googleapis.com.example.org/1"},
        {"endpoint": "https://fcm.googleapis.com@example.org/1"},
        {"endpoint": "https://fcm.googleapis.com:8443/1"},
        {"keys": KEYS | {"p256dh": "AAAA"}},
        {"keys": KEYS | {"auth": "A"}},
        {"zone": "../etc"},
        {"hour": 24},
    ],
)
def test_only_a_browsers_own_push_service_and_sound_wishes_are_taken(db, changes):
    assert refusal(Visitor().post("/me/reminders", wishes() | changes)) == (422, "invalid")


def test_only_its_player_stops_a_device_and_a_guests_follows_them(db):
    guest, device = asking(), {"endpoint": wishes()["endpoint"]}
    asking(device="other").post("/me/reminders/stop", device)
    assert guest.sign_up().player.subscriptions.count() == 1
    guest.post("/me/reminders/stop", device)
    assert guest.player.subscriptions.count() == 0


def test_the_oldest_of_too_many_devices_is_dropped(db):
    guest = Visitor()
    for device in range(MOST_DEVICES + 1):
        asking(guest, device=device)
    assert Subscription.objects.count() == MOST_DEVICES
    assert not Subscription.objects.filter(endpoint__endswith="/0").exists()


def test_the_first_run_makes_the_key_and_it_stays(db):
    send_due()
    assert SigningKey.objects.count() == 1
    assert public_key() in Visitor().client.get("/reminders/").text
