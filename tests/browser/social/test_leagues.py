import re
from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from games.tasks import close_days
from leaderboards.tasks import update_seasons
from tests.support.playing import PASSWORD, Visitor, make_daily, yesterday
from tests.support.social import Group, make_league
from tests.support.tournaments import Cup

LONG_NAME = "W" * 24


def test_a_league_is_founded_and_a_friend_signs_up_by_its_link_without_javascript(page_of, look_over):
    owner = page_of(Visitor().sign_up("Åse"), "/leagues/")
    owner.get_by_label("The league’s name").fill("Kontoret på 3. sal")
    owner.get_by_role("button", name="Start the league").click()
    link = owner.get_by_label("Invitation link").input_value()
    look_over(owner)
    look_over(page_of(Visitor(), link))

    friend = page_of(Visitor(), link, java_script_enabled=False)
    friend.get_by_role("link", name="Sign up to join").click()
    friend.locator("[name=username]").fill("Søren")
    for field in friend.locator("[type=password]").all():
        field.fill(PASSWORD)
    friend.keyboard.press("Enter")
    friend.get_by_role("button", name="Join as Søren").click()
    expect(friend.get_by_role("heading", level=1)).to_have_text("Kontoret på 3. sal")
    owner.goto("/leagues/")
    expect(owner.get_by_role("link", name="Kontoret")).to_contain_text("2 members")
    look_over(owner)


def test_a_leagues_page_moves_live_without_jumping_until_the_reader_is_removed(page_of, look_over, dailies):
    owner, member, rival = (Visitor().sign_up(name) for name in ("Åse", "Søren", LONG_NAME))
    league, past = make_league(owner, member, rival), make_daily("fan", yesterday())
    with time_machine.travel(past.closes_at - timedelta(hours=5)) as clock:
        rival.win(past)
        member.play(member.start("fan"), "resign")
        clock.shift(timedelta(hours=6))
        close_days()
        update_seasons()
    page = page_of(member, f"/leagues/{league['id']}/?season=all")
    rival.tip(rival.start("fan"))
    expect(page.locator("#board-fan")).to_contain_text(f"Still playing: {LONG_NAME}")

    focused = page.get_by_role("link", name="All time")
    focused.focus()
    page.evaluate("scrollTo(0, 100)")
    height = focused.bounding_box()["y"]
    for winner in (rival, member):
        winner.win(dailies["fan"])
    owner.start("fan")
    Group(owner, league=league["id"])
    expect(page.locator("#board-fan tr.me")).to_contain_text("Søren")
    expect(page.get_by_role("heading", name="Races now")).to_be_attached()
    expect(focused).to_be_focused()
    assert abs(focused.bounding_box()["y"] - height) < 2
    expect(page.locator("#board-fan").get_by_role("link", name="Play")).to_be_hidden()
    expect(page.locator("#board-trefoil").get_by_role("link", name="Play")).to_be_visible()
    expect(page.locator("#board-fan").get_by_role("button", name="Share")).to_be_visible()
    look_over(page)

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy the standings").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert (
        page.evaluate("navigator.clipboard.readText()") == f"The Office · All time\n1. {LONG_NAME}: 840\n2. Søren: 160"
    )
    owner.post(f"/leagues/{league['id']}/rename", {"name": "Third Floor"})
    link = owner.post(f"/leagues/{league['id']}/renew").json()["invite"]
    rival.post(f"/leagues/{league['id']}/leave")
    expect(page.get_by_role("heading", level=1)).to_have_text("Third Floor")
    expect(page.get_by_label("Invitation link")).to_have_value(re.compile(f"^http://.*/{link}/$"))
    expect(page.get_by_role("link", name="Members 2")).to_be_visible()
    expect(page.locator("#board-fan").get_by_role("link", name="Review")).to_be_visible()

    owner.post(f"/leagues/{league['id']}/remove", {"player": "Søren"})
    expect(page.get_by_role("heading", level=1)).to_have_text("You are no longer in this league")


def test_the_owner_renames_removes_and_renews(page_of, look_over):
    owner = Visitor().sign_up("Åse")
    league = make_league(owner, Visitor().sign_up("Søren"), Visitor().sign_up(LONG_NAME))
    page = page_of(owner, f"/leagues/{league['id']}/members/")
    page.get_by_label("The league’s name").fill("\u3164")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_label("The league’s name")).to_have_accessible_description(
        "A league’s name cannot hold invisible characters."
    )
    look_over(page)
    page.get_by_role("button", name="Remove Søren").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Remove Søren?")
    look_over(page)
    page.get_by_role("button", name="Remove").click()
    expect(page.locator(".members li")).to_have_count(2)
    page.get_by_role("button", name="Renew the link").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Renew the link?")
    page.get_by_role("button", name="Renew the link").click()
    expect(page.get_by_label("Invitation link")).not_to_have_value(league["invite_url"])
    page.goto(f"/leagues/join/{league['invite']}/")
    expect(page.get_by_text("Ask for a new link")).to_be_visible()
    look_over(page)


def test_a_tournament_that_is_nearly_a_week_away_is_in_seven_days(page_of, dailies):
    owner = Visitor().sign_up("Åse")
    league = make_league(owner)
    Cup(owner, league=league["id"], starts_at=(timezone.now() + timedelta(days=7, hours=-1)).isoformat())
    expect(page_of(owner, f"/leagues/{league['id']}/").get_by_role("timer")).to_have_text("in 7 days")
