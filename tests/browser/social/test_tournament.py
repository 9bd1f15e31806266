"""Three browsers and a wall screen go through a tournament of two rounds, and every process is killed in the first."""

import signal
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.remote import RemotePlayer
from tests.support.social import solve_race
from tests.support.table import Table
from tests.support.tournaments import hurry, let_think

pytestmark = pytest.mark.waits


def test_three_browsers_and_a_wall_screen_go_through_two_rounds_and_a_restart(stack, page_at):
    processes = [stack.worker(), stack.beat(), server := stack.serve()]
    people = [RemotePlayer(server).sign_up() for _ in range(3)]
    league = people[0].post("/leagues", {"name": "Third Floor"})
    names, pages = [person.name for person in people], [page_at(server, reduced_motion="reduce") for _ in people]
    for person, page in zip(people, pages, strict=True):
        person.post("/leagues/join", {"invite": league["invite"]})
        page.context.add_cookies(
            [{"name": name, "value": value, "url": server.url} for name, value in person.cookies.items()]
        )
        page.goto(f"/leagues/{league['id']}/")
    owner, rival, late = pages
    wall = page_at(server, viewport={"width": 1280, "height": 720})
    wall.goto(people[0].post(f"/leagues/{league['id']}/wall", {"qr": True})["url"])

    owner.get_by_role("link", name="Plan a tournament").click()
    owner.get_by_label("The tournament’s name").fill("Friday Cup")
    owner.get_by_label("It starts").fill(f"{timezone.localtime() + timedelta(hours=2):%Y-%m-%dT%H:%M}")
    for number, game in enumerate(["fan", "fan", ""], 1):
        owner.get_by_label(f"Round {number}").select_option(game)
    owner.get_by_role("button", name="Plan the tournament").click()
    rival.get_by_role("link", name="Friday Cup").click()
    for page in (owner, rival):
        page.get_by_role("button", name="Join the tournament").click()
        expect(page.get_by_text("You are in.")).to_be_visible()
    expect(owner.get_by_role("heading", name="2 players")).to_be_visible()
    cup = owner.url.split("/")[-2]

    def begin_round(*players):
        hurry(stack, cup)
        tables = [Table(page).playing() for page in players]
        race_id = players[0].url.split("/")[-3]
        let_think(stack, race_id)
        assert all(table.piles() == tables[0].piles() for table in tables)
        return tables, solve_race(stack, race_id)

    stack.query("UPDATE races_tournament SET starts_at = now()")
    (first, second), solution = begin_round(owner, rival)
    opening = solution[: next(place for place, move in enumerate(solution) if "-f" in move) + 1]
    second.play(opening).settled()
    expect(wall.locator(".wall-lanes b")).to_have_text(["1", "0"])
    late.get_by_role("link", name="Friday Cup").click()
    late.get_by_role("button", name="Join from the next round").click()
    expect(late.locator(".lane .cards-up")).to_have_text(["1", "0"])

    for process in processes:
        process.stop(signal.SIGKILL)
    expect(wall.get_by_text("No connection")).to_be_visible()
    first.play(solution[:5])
    for process in processes:
        process.start(False)
    server.wait_until_ready()
    first.play(solution[5:])
    expect(owner.get_by_role("heading", name="You won, in")).to_be_visible()
    expect(second.note).to_contain_text(f"{names[0]} has won.")
    second.resign()
    for page in pages:
        expect(page.locator(".tournament-table b")).to_have_text(["840", "170", "0"])
    expect(wall.get_by_role("heading", name="Round 2 of 2")).to_be_visible()

    tables, _ = begin_round(*pages)
    for table in tables:
        table.resign()
    for page in (*pages, wall):
        expect(page.locator(".tournament-podium bdi")).to_have_text(names)
        expect(page.locator(".tournament-podium")).to_contain_text("1080 points")
    for page in (late, wall):
        assert_accessible(page)
    late.get_by_role("link", name="Round 1").click()
    late.get_by_role("link", name=f"Replay: {names[0]}").click()
    expect(late.get_by_role("link", name="Back to the standings")).to_be_visible()

    people[0].post(f"/leagues/{league['id']}/wall/revoke")
    expect(wall.locator(".error-page")).to_be_visible()
