import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from races import services
from tests.support.playing import Visitor
from tests.support.social import A_CARD, Group, known_race_deals, solution_of, until_cards_up


@pytest.fixture(autouse=True)
def _known_deals(monkeypatch):
    known_race_deals(monkeypatch)


def test_a_lobby_fills_live_passes_to_the_next_host_and_leads_to_a_table_without_cards(page_of, look_over, monkeypatch):
    monkeypatch.setattr(services, "COUNTDOWN", timedelta(minutes=10))
    host = page_of(Visitor().sign_up("Åse"), "/races/")
    look_over(host)
    host.get_by_role("button", name="Trefoil").click()
    expect(host.get_by_role("button", name="Start the race")).to_be_disabled()
    guest = page_of(Visitor(), host.get_by_label("Send this link").input_value())
    look_over(guest)
    guest.get_by_role("button", name="Join the race").click()
    expect(guest.get_by_text("Waiting for the host")).to_be_visible()
    expect(host.get_by_role("button", name="Start the race")).to_be_enabled()
    expect(host.locator("#race-news")).to_have_text("2 players in the lobby")
    look_over(host)

    host.get_by_role("button", name="Leave the lobby").click()
    host.get_by_role("button", name="Join the race").click()
    expect(host.get_by_text("Waiting for the host")).to_be_visible()
    replies = []
    host.on("response", replies.append)
    guest.get_by_role("button", name="Start the race").click()
    for page in (host, guest):
        expect(page).to_have_url(re.compile("/table/$"))
        page.wait_for_load_state()
    look_over(host)
    at_the_table = [reply for reply in replies if "/table/" in reply.url or "/api/" in reply.url]
    assert at_the_table
    assert not any(A_CARD.search(reply.text()) for reply in at_the_table if "/static/" not in reply.url)


def test_a_latecomer_watches_the_lanes_move_and_then_the_standings_and_a_replay(page_of, look_over):
    first, second, third = Visitor().sign_up("Åse"), Visitor().sign_up("W" * 24), Visitor()
    group = Group(first, second, third)
    attempts = group.begin()
    page = page_of(Visitor(), group.page)
    second.play(attempts[1], *solution_of("fan"))
    third.play(attempts[2], "resign")
    attempt = first.play(attempts[0], *until_cards_up("fan", 7))
    expect(page.locator(".lane .cards-up")).to_have_text(["7", "52", "0"])
    expect(page.locator(".lane .outcome:visible")).to_have_text(["solved", "gave up"])
    look_over(page)

    first.play(attempt, "resign")
    expect(page.locator("#race-news")).to_have_text(f"{second.name} won the race")
    racer = page_of(first, group.page)
    third.post(f"{group.path}/rematch")
    expect(racer.get_by_role("button", name="Join the rematch")).to_be_visible()
    look_over(racer)
    page.get_by_role("link", name="Replay: Åse").click()
    expect(page.locator(".track-caption").first).to_contain_text("Move 1: A♥ up")
    expect(page.locator(".viewer-tabs button")).to_have_text(["Åse", second.name])
    look_over(page)
    racer.get_by_role("button", name="Join the rematch").click()
    expect(racer.get_by_text("not here yet")).to_be_visible()
    racer.goto("/races/")
    look_over(racer)


def test_a_page_that_cannot_open_a_socket_follows_the_race_all_the_same(page_of):
    group = Group()
    attempt = group.begin()[0]
    page = page_of(Visitor(), "/races/")
    page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
    page.goto(group.page)
    page.context.set_offline(True)
    expect(page.get_by_text("No connection")).to_be_visible()
    group.host.play(attempt, *until_cards_up("fan", 2))
    page.context.set_offline(False)
    expect(page.locator(".lane .cards-up")).to_have_text(["2", "0"])
    expect(page.get_by_text("No connection")).to_be_hidden()
