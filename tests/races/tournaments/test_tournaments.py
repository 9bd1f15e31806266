import json
import re
from datetime import datetime, timedelta
from uuid import UUID
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone
from django.utils.html import escape
from icalendar import Calendar

from accounts.models import Player
from games.models import Attempt
from races import services as races
from races.models import Race, Tournament
from races.routing import RoundFeed
from races.tournaments import running, services
from tests.support.accounts import organiser
from tests.support.boards import account, clock, visitor_as
from tests.support.playing import PASSWORD, Visitor, refusal, vouched_deal
from tests.support.social import A_CARD, count_queries, make_league, until_cards_up
from tests.support.tournaments import Cup, plan_for, work

__all__ = ["clock"]


@pytest.fixture
def people(clock):
    return [visitor_as(account(name)) for name in ("Ada", "Bo", "Cy")]


def test_two_rounds_start_by_the_clock_take_a_latecomer_and_add_up_to_a_podium(people, clock, monkeypatch):
    variants = iter([0, 1])
    monkeypatch.setattr(races, "find_deal", lambda game, level, secret: vouched_deal(game, next(variants)))
    ada, bo, cy = people
    cup = Cup(ada, ada, bo)
    work()
    assert not Race.objects.exists()
    cup.deal(clock)
    assert [cup.seen_by(ada)[key] for key in ("status", "round", "attempt", "seated")] == ["waiting", None, None, True]
    assert ada.client.get(cup.page).url.endswith("/table/")
    clock.shift(timedelta(seconds=60))
    late = cy.post(f"{cup.path}/join").json()
    assert (late["status"], late["round"], late["attempt"]) == ("running", 1, None)
    cup.win(ada)
    assert "You won, in" in ada.client.get(cup.page).text
    cup.play(bo, *until_cards_up("fan", 5), "resign")
    work()
    assert cup.table() == [(1, "Ada", 840), (2, "Bo", 210), (3, "Cy", 0)]
    assert "The points so far" in cy.client.get(cup.page).text

    cup.begin(clock)
    assert cup.seen_by()["round"] == 2
    for winner in (cy, bo):
        cup.play(winner, *vouched_deal("fan", 1).solution)
    clock.shift(timedelta(minutes=2))
    races.end_idle_races()
    work()
    work()
    assert cup.seen_by()["status"] == "over"
    assert cup.table() == [(1, "Bo", 890), (2, "Ada", 840), (2, "Cy", 840)]
    assert "You came 1st of 3." in bo.client.get(cup.page).text
    for race in Race.objects.all():
        assert Visitor().client.get(race.get_absolute_url()).text.count("/replays/") == race.racers.count()
        assert refusal(bo.post(f"/races/{race.pk}/rematch")) == (409, "in_tournament")
    assert refusal(Visitor().post(f"{cup.path}/join")) == (409, "over")


def test_a_win_too_fast_for_a_hand_gets_no_points_and_hurries_nobody(people, clock):
    ada, bo, _ = people
    cup = Cup(ada, ada, bo, games=["fan"])
    cup.begin(clock, seconds=1)
    cup.win(ada)
    assert "the win is set aside" in ada.client.get(cup.page).text
    clock.shift(timedelta(minutes=3))
    races.end_idle_races()
    cup.play(bo, *until_cards_up("fan", 1))
    clock.shift(timedelta(minutes=3))
    work()
    assert cup.table() == [(1, "Bo", 250), (2, "Ada", 0)]


def test_no_card_is_given_before_the_start_and_one_who_joins_in_the_countdown_is_dealt_in(people, clock):
    ada, bo, _ = people
    cup = Cup(ada, ada, games=["fan"])
    cup.deal(clock)
    [race] = bo.post(f"{cup.path}/join").json()["races"]
    first, second = Attempt.objects.all()
    assert first.cards == second.cards
    assert refusal(bo.get(f"/attempts/{bo.player.attempts.get().pk}")) == (409, "not_started")
    pages = [visitor.client.get(cup.page, follow=True) for visitor in people]
    assert not A_CARD.search("".join(reply.text for reply in (*pages, ada.get(cup.path), ada.get("/me/export"))))
    assert refusal(people[2].post(f"/races/{race}/join")) == (409, "started")


def test_one_who_leaves_keeps_the_points_and_is_not_waited_for(people, clock):
    ada, bo, cy = people
    cup = Cup(ada, *people)
    cy.post(f"{cup.path}/leave")
    cup.begin(clock)
    cup.play(bo, *until_cards_up("fan", 5))
    bo.post(f"{cup.path}/leave")
    cup.win(ada)
    work()
    cup.begin(clock)
    assert cup.seen_by(bo)["attempt"] is None
    assert cup.table() == [(1, "Ada", 840), (2, "Bo", 210)]


def test_it_seats_200_and_a_racer_is_sent_the_leaders_and_those_nearest(people, clock, django_assert_num_queries):
    ada = people[0]
    cup = Cup(ada, ada)
    few = count_queries(ada, cup.page)
    tournament = Tournament.objects.get()
    for player in Player.objects.bulk_create(Player(username=f"p{n}", name_key=f"p{n}") for n in range(199)):
        tournament.entrants.create(player=player)
    assert refusal(people[1].post(f"{cup.path}/join")) == (409, "tournament_full")
    assert count_queries(ada, cup.page) == few
    cup.begin(clock)
    for place, attempt in enumerate(Attempt.objects.exclude(player=ada.player)):
        Attempt.objects.filter(pk=attempt.pk).update(cards_up=(50 - place) if place < 50 else 0)
    Attempt.objects.filter(player=ada.player).update(cards_up=30)
    feed = RoundFeed(UUID(cup.seen_by()["races"][0]))
    with django_assert_num_queries(1):
        snapshot = feed.snapshot()
    assert [row["cards_up"] for row in snapshot.personal[ada.player.pk]["players"]] == [50, 49, 48, 32, 31, 30, 30, 29]
    assert [row["rank"] for row in snapshot.message["players"]] == list(range(1, 9))


def test_guests_get_names_of_their_own_and_keep_their_place_when_they_sign_up(people, clock):
    taken = []
    for _ in range(services.SEATS):
        taken.append(races.new_alias(taken))
    assert len(set(taken)) == services.SEATS
    guest = Visitor()
    cup = Cup(people[0], guest, games=["fan"])
    cup.begin(clock)
    guest.sign_up("Di")
    cup.win(guest)
    work()
    assert cup.table() == [(1, "Di", 760)]


def test_a_weekly_one_keeps_its_hour_through_summer_time_until_it_is_cancelled(people, clock):
    ada, zone = people[0], ZoneInfo("Europe/Copenhagen")
    clock.move_to(datetime(2027, 3, 26, 12, tzinfo=zone))
    ada = visitor_as(ada.player)
    cup = Cup(ada, ada, weekly=True, games=["fan"], starts_at="2027-03-26T15:00:00+01:00", name="Fre,dag;\\n")
    [event] = Calendar.from_ical(ada.client.get(f"{cup.page}calendar.ics").text).events
    assert (event["summary"], event.start, event["rrule"]["freq"]) == (
        "Fre,dag;\\n",
        datetime(2027, 3, 26, 15, tzinfo=zone),
        ["WEEKLY"],
    )
    cup.begin(clock)
    cup.win(ada)
    work()
    following = Tournament.objects.get(ended_at=None)
    assert following.starts_at == datetime(2027, 4, 2, 15, tzinfo=zone)
    assert ada.client.get(str(event["url"])).url == following.get_absolute_url()
    clock.move_to(following.starts_at + running.WAIT_FOR_ANYBODY)
    work()
    assert "was not played" in ada.client.get(following.get_absolute_url()).text
    third = Tournament.objects.get(ended_at=None).pk
    assert refusal(people[1].post(f"/tournaments/{third}/cancel")) == (403, "not_owner")
    assert refusal(ada.post(f"{cup.path}/cancel")) == (409, "started")
    assert ada.post(f"/tournaments/{third}/cancel").status_code == 204
    assert not Tournament.objects.filter(ended_at=None).exists()


def test_a_worker_that_comes_late_gives_a_whole_round_and_one_hours_late_calls_it_off(people, clock):
    cup = Cup(people[0], *people)
    clock.shift(timedelta(minutes=20))
    work()
    race = Race.objects.get()
    assert (race.starts_at > timezone.now(), race.closes_at - race.starts_at) == (True, timedelta(minutes=5))
    for _step in ("scoring", "the next round"):
        clock.shift(timedelta(hours=2))
        work()
    assert (cup.seen_by()["status"], Race.objects.count()) == ("over", 1)


def test_a_leagues_is_the_owners_to_plan_and_stays_in_its_history(people, clock, dailies):
    ada, bo, cy = people
    league = make_league(ada, bo)["id"]
    assert refusal(bo.post("/tournaments", plan_for(league=league))) == (403, "not_owner")
    cup, outside = Cup(ada, ada, bo, league=league, games=["fan"]), Cup(cy, cy, games=["fan"])
    assert 'class="starts-in"' in bo.client.get(f"/leagues/{league}/").text
    cup.begin(clock)
    ada.post(f"/leagues/{league}/remove", {"player": "Bo"})
    assert bo.get(cup.path).status_code == 404
    cup.win(ada)
    outside.win(cy)
    work()
    clock.shift(timedelta(days=61))
    races.sweep()
    running.sweep()
    assert [str(pk) for pk in Race.objects.values_list("tournament", flat=True)] == [cup.id]
    history = ada.client.get(f"/leagues/{league}/history/").text
    assert "Friday Cup" in history
    assert "<bdi>Ada</bdi>" in history


def test_only_the_organisers_is_listed_for_everybody_and_its_name_stays_text(people):
    name = """<img src=x>"'&{{7}}"""
    Cup(people[0], name="Private")
    cup = Cup(organiser(), name=name)
    listed = Visitor().client.get("/tournaments/").text
    assert "Private" not in listed
    for page in (listed, Visitor().client.get(cup.page).text):
        assert escape(name) in page
        assert "<img src=x" not in page


@pytest.mark.parametrize(
    "change",
    [
        *({"games": games} for games in ([], ["fan"] * 8, ["chess"])),
        *({"minutes": minutes} for minutes in (0, 31)),
        *({"starts_at": time} for time in ("2020-01-01T10:00:00Z", "9999-12-31T23:59:59-23:00", "2027-03-26T15:00:00")),
        *({"name": name} for name in (" ", "x" * 41, "a\0b")),
    ],
    ids=json.dumps,
)
def test_a_plan_that_cannot_be_is_refused(people, change):
    assert refusal(people[0].post("/tournaments", plan_for(**change))) == (422, "invalid")


def test_the_form_reads_the_sites_clock_and_skips_empty_rounds(people):
    tomorrow = timezone.localtime() + timedelta(days=1)
    fields = {"name": "Cup", "starts_at": f"{tomorrow:%Y-%m-%d}T15:00", "minutes": 5}
    assert "from 1 to 7 rounds" in people[0].submit("/tournaments/new/", **fields).text
    people[0].submit("/tournaments/new/", **fields, round1="fan", round3="trefoil")
    planned = Tournament.objects.get()
    assert (planned.games, timezone.localtime(planned.starts_at).hour) == (["fan", "trefoil"], 15)


def test_a_deleted_account_keeps_a_nameless_line_and_its_weekly_one_stops(people, clock):
    goes = Visitor().sign_up("Zelda")
    cup = Cup(goes, goes, people[0], weekly=True)
    cup.planner = people[0]
    cup.begin(clock)
    cup.win(goes)
    goes.sign_in("Zelda").submit("/accounts/delete/", password=PASSWORD)
    cup.play(people[0], "resign")
    work()
    assert cup.table()[0] == (1, None, 840)
    assert list(Tournament.objects.values_list("planner", "weekly")) == [(None, False)] * 2


def test_each_finished_round_offers_its_player_their_own_game_to_share(people, clock):
    ada, bo, cy = people
    cup, own = Cup(ada, ada, bo), []
    for _ in range(2):
        cup.begin(clock)
        own.append(cup.play(ada, "resign")["id"])
        assert sorted(re.findall(r'data-share="(.*?)"', ada.client.get(cup.page).text)) == sorted(own)
        cup.play(bo, "resign")
        work()
    assert re.findall(r'data-share="(.*?)"', ada.client.get(cup.page).text) == own
    assert "data-share" not in cy.client.get(cup.page).text
