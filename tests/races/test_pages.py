from datetime import timedelta
from uuid import UUID

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from kabale.refusals import too_busy
from races import services
from races.routing import RaceFeed
from tests.support.playing import Visitor, vouched_deal
from tests.support.social import Group, count_queries, solution_of, until_cards_up


def test_a_lobby_is_opened_joined_and_started_by_plain_forms():
    host, guest = Visitor(), Visitor()
    page = host.submit("/races/new/", game="trefoil").url
    assert "Join the race" in guest.client.get(page).text
    assert Player.objects.count() == 1
    assert guest.submit(f"{page}join/").url == page
    assert "Waiting for the host" in guest.client.get(page).text
    assert host.submit(f"{page}start/").url == page
    assert guest.client.get(page).url == f"{page}table/"
    assert Visitor().client.get(f"{page}table/").url == page


def test_a_site_for_members_does_not_say_that_guests_can_race(settings):
    member = Visitor().sign_up()
    assert "Nobody needs an account." in member.client.get("/races/").text
    settings.KABALE_SIGNUP = "invite"
    assert "Nobody needs an account." not in member.client.get("/races/").text


def test_a_button_that_comes_too_late_shows_the_race_and_says_why():
    group, late = Group(), Visitor()
    group.begin()
    page = late.client.get(late.submit(f"{group.page}join/").url).text
    assert "The race has already begun." in page
    assert "you can watch" in page


def test_a_start_that_finds_the_site_busy_leaves_the_lobby_as_it_was(monkeypatch):
    def find_deal(*arguments):
        raise too_busy()

    monkeypatch.setattr(services, "find_deal", find_deal)
    group = Group()
    page = group.host.client.get(group.host.submit(f"{group.page}start/").url).text
    assert "Try again in a moment" in page
    assert "Start the race" in page


def test_a_rematchs_lobby_says_who_has_not_come_yet():
    group = Group(Visitor().sign_up("Åse"), Visitor().sign_up("Søren")).finish()
    lobby = group.host.client.get(group.host.submit(f"{group.page}rematch/").url).text
    assert "<bdi>Søren</bdi></span> <small>not here yet" in lobby
    assert "Join the rematch" in group.visitors[1].client.get(group.page).text


def test_a_guest_gets_a_name_in_their_language(monkeypatch):
    monkeypatch.setattr("secrets.choice", lambda words: words[0])
    groups = [Group(Visitor(headers={"Accept-Language": language})) for language in ("en", "da")]
    assert [group.lines("player") for group in groups] == [[("Bold Badger",)], [("Frisk Bæver",)]]


def test_the_queries_of_pages_and_sockets_do_not_grow_with_the_race(django_assert_num_queries):
    for size in (2, 6):
        group = Group(*(Visitor().sign_up() for _ in range(size)))
        host, counts = group.host, {}
        counts["lobby"] = count_queries(host, group.page)
        first, *_ = group.begin()
        counts["table"] = count_queries(host, f"{group.page}table/")
        with django_assert_num_queries(1):
            RaceFeed(UUID(group.id)).snapshot()
        host.play(first, *solution_of("fan"))
        counts["progress"] = count_queries(host, group.page)
        group.let_pass(timedelta(minutes=15))
        counts["standings"] = count_queries(host, group.page)
        counts["replay"] = count_queries(host, f"{group.page}replays/{group.lines('seat')[1][0]}/")
        for _ in range(size):
            Group(host)
        counts["races"] = count_queries(host, "/races/")
        assert counts == {"lobby": 3, "table": 3, "progress": 4, "standings": 4, "replay": 6, "races": 2}


def test_a_move_in_a_race_costs_no_more_queries_than_one_in_practice(django_assert_max_num_queries):
    group = Group()
    *before, move = until_cards_up("fan", 1)
    practice = group.host.play(group.host.start("fan", "custom", deal=vouched_deal("fan").deal.to_json()), *before)
    racing = group.host.play(group.begin()[0], *before)
    with CaptureQueriesContext(connection) as ordinary:
        group.host.play(practice, move)
    with django_assert_max_num_queries(len(ordinary)):
        group.host.play(racing, move)


def test_a_racer_can_share_at_once_and_review_from_the_standings_and_their_own_replay():
    group = Group()
    first, second = group.begin()
    share, review = f'data-share="{first["id"]}"', f'href="{reverse("review", args=[first["id"]])}"'

    def offered(visitor, path):
        page = visitor.client.get(path).text
        return share in page, review in page

    group.host.play(first, *solution_of("fan"))
    assert offered(group.host, group.page) == (True, False)
    group.visitors[1].play(second, "resign")
    own, rivals = (f"{group.page}replays/{seat}/" for (seat,) in group.lines("seat"))
    assert offered(group.host, group.page) == offered(group.host, own) == (True, True)
    assert offered(group.host, rivals) == offered(group.visitors[1], own) == (False, False)
