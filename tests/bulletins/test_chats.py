import logging
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection

from bulletins import chats, webhooks
from bulletins.models import Post
from bulletins.tasks import post_to_chats
from games.services.closing import close_days
from leaderboards.scoring import week_of
from leaderboards.services import awarding
from tests.support.boards import close, finish
from tests.support.chats import DISCORD, HANG_UP, SLACK, TEAMS
from tests.support.playing import Visitor, make_daily, refusal
from tests.support.stack.processes import free_port
from tests.support.threads import at_once
from tests.support.tournaments import Cup, work

pytestmark = pytest.mark.usefixtures("chat_service")
each_service = pytest.mark.parametrize("address", [SLACK, DISCORD, TEAMS], ids=["Slack", "Discord", "Teams"])


def connect(owner, league, address=SLACK, **headers):
    assert owner.post(f"{league['path']}/chat", {"url": address}, headers).status_code == 200


@pytest.fixture
def closed_day(daily, clock, owner, league):
    connect(owner, league)
    finish(daily, "Søren")
    close(clock, daily)


def run_for_hours(clock):
    for _ in range(12):
        post_to_chats()
        clock.shift(timedelta(hours=3))


def test_only_the_three_services_own_https_addresses_are_accepted():
    wrong = [
        *(address.replace("https", "http") for address in (SLACK, DISCORD, TEAMS)),
        *(
            SLACK.replace("hooks.slack.com", host)
            for host in ("127.0.0.1", "hooks.slack.com.example.org", "hooks.slack.com:8443")
        ),
        SLACK.replace("hooks.slack.com", "hooks.slack.com@example.org"),
        SLACK.replace("hooks.slack.com", "hooks-slack.com"),
        f"{SLACK}/../../x",
        f"{SLACK}?template=notes.json",
        f"{DISCORD}?verify=no",
        f"{DISCORD}\n{SLACK}",
        *(
            TEAMS.replace("powerplatform.com", host)
            for host in ("powerplatform.com.example.org", "powerplatform.example")
        ),
        TEAMS.replace("https://", "https://example.org/"),
        TEAMS.replace("&sig=teams_Secret", ""),
        *("", "slack://T000/B000/slackSecret", "json://localhost", SLACK + "a" * 600),
    ]
    assert [address for address in wrong if webhooks.service_of(address)] == []
    older = "https://prod-1.westeurope.logic.azure.com:443/workflows/ab1/triggers/manual/paths/invoke?api-version=2016-06-01&sig=x"
    assert list(map(webhooks.service_of, (SLACK, DISCORD, TEAMS, older))) == ["Slack", "Discord", "Teams", "Teams"]


def test_only_the_owner_sets_it_and_the_members_are_told_but_nobody_sees_the_address(daily, owner, member, league):
    assert refusal(member.post(f"{league['path']}/chat", {"url": SLACK})) == (403, "not_owner")
    replies = [owner.post(f"{league['path']}/chat", {"url": f" {SLACK} "})]
    assert refusal(owner.post(f"{league['path']}/chat", {"url": "https://example.org/"})) == (422, "invalid")
    told = [member.client.get(f"{league['path']}/"), Visitor().client.get(league["invite_url"])]
    assert all("posted to a chat in Slack" in page.text for page in told)
    replies += [
        *told,
        owner.client.get(f"{league['path']}/wall-and-chat/"),
        owner.get(league["path"]),
        owner.get("/me/export"),
    ]
    assert not any("slackSecret" in reply.text for reply in replies)
    connect(owner, league, None)
    assert "posted to a chat" not in member.client.get(f"{league['path']}/").text


@each_service
def test_a_trial_goes_to_the_pasted_address_and_a_name_mentions_nobody(chat_service, owner, league, address):
    owner.post(f"{league['path']}/rename", {"name": "@here <!here> <at>x</at> [a](b.dk) *_b_*"})
    connect(owner, league, address + ("&template=notes.json" if address == TEAMS else ""))
    page = f"{league['path']}/wall-and-chat/"
    for _tap in range(2):
        owner.post(f"{league['path']}/chat/try")
    assert "Sending…" in owner.client.get(page).text
    post_to_chats()
    [reached], [text], wanted = map(urlsplit, chat_service.addresses), chat_service.texts, urlsplit(address)
    assert (reached.hostname, reached.path, parse_qs(reached.query)) == (
        wanted.hostname,
        wanted.path,
        parse_qs(wanted.query),
    )
    assert "＠here" in text
    assert not set("@<>[]*_") & set(text.splitlines()[0])
    assert text.rstrip(")").endswith(f"http://testserver{league['path']}/")
    assert "The last post reached" in owner.client.get(page).text


def test_a_day_and_its_weeks_champion_are_posted_once_when_the_points_are_in(chat_service, daily, clock, owner, league):
    sunday = make_daily("fan", week_of(daily.day).last)
    close(clock, daily)
    connect(owner, league, **{"Accept-Language": "da"})
    for name, cards_up in (("Åse", 20), ("Søren", 52), ("Stranger", 52)):
        finish(sunday, name, cards_up)
    clock.move_to(sunday.closes_at)
    for step in (close_days, awarding.catch_up):
        post_to_chats()
        assert chat_service.posts == []
        step()
    post_to_chats()
    awarding.mark_days_stale([sunday.day])
    awarding.catch_up()
    run_for_hours(clock)
    day, week = (text.splitlines()[:-1] for text in chat_service.texts)
    assert day[1:] == ["Viften", "1 · Søren · 840 point", "2 · Åse · 360 point"]
    assert week == [f"The Office: mester i uge {sunday.day:%-V}", "1 · Søren · 840 point"]


def test_a_tournaments_start_and_podium_are_posted(chat_service, clock, owner, member, league):
    connect(owner, league)
    cup = Cup(owner, member, league=league["id"], games=["fan"])
    cup.begin(clock)
    post_to_chats()
    cup.win(member)
    work()
    run_for_hours(clock)
    link = f"http://testserver{cup.page}"
    assert chat_service.texts == [
        f"Friday Cup is starting now.\n{link}",
        f"Friday Cup: the podium\n1 · Søren · 760 points\n{link}",
    ]


@pytest.mark.usefixtures("closed_day")
def test_it_is_tried_again_after_no_connection_or_a_refusal_and_follows_no_redirect(chat_service, clock, caplog):
    caplog.set_level(logging.DEBUG, "bulletins")
    chat_service.port, chat_service.answers = free_port(), [503, 307]
    post_to_chats()
    post_to_chats()
    assert len(chat_service.addresses) == 1
    chat_service.port = chat_service.server_port
    run_for_hours(clock)
    assert chat_service.addresses == [SLACK] * 4
    assert (Post.objects.get().state, "slackSecret" in caplog.text) == ("sent", False)


@pytest.mark.usefixtures("closed_day")
def test_it_gives_up_on_a_chat_that_keeps_refusing_and_tells_the_owner(chat_service, clock, owner, league):
    chat_service.answers = [404] * 20
    run_for_hours(clock)
    assert len(chat_service.posts) == 10
    assert "did not reach Slack" in owner.client.get(f"{league['path']}/wall-and-chat/").text


@pytest.mark.usefixtures("closed_day")
def test_a_post_whose_answer_is_lost_is_not_sent_again(chat_service, clock):
    chat_service.answers = [HANG_UP]
    run_for_hours(clock)
    assert len(chat_service.posts) == 1


@pytest.mark.usefixtures("closed_day")
def test_a_worker_that_dies_after_sending_does_not_send_again(chat_service, clock, monkeypatch):
    def die(*arguments):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr(chats, "_record", die)
        post_to_chats()
    run_for_hours(clock)
    assert len(chat_service.posts) == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("closed_day")
def test_workers_that_run_at_once_send_it_once(chat_service):
    def run():
        chats.note_closed_days()
        chats.send_due()
        connection.close()

    at_once(*[run] * 4)
    assert len(chat_service.posts) == 1
