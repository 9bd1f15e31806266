"""Three browsers race to the end on two web processes, which share only PostgreSQL and Redis."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.social import solve_race
from tests.support.table import Table

pytestmark = pytest.mark.waits


def cards_up(log):
    return str(sum("-f" in move for move in log))


def run_out_the_clock(stack):
    stack.query("UPDATE games_attempt SET closes_at = now()")
    stack.query("UPDATE races_race SET closes_at = now()")


def test_three_browsers_race_to_the_end_while_one_reloads_and_the_host_leaves(stack, page_at):
    one, other = stack.serve(wait=False), stack.serve()
    one.wait_until_ready()
    host, reloader, winner = (page_at(server, reduced_motion="reduce") for server in (one, other, one))
    host.goto("/races/")
    host.get_by_role("button", name="The Fan").click()
    race_id = host.get_by_label("Send this link").input_value().split("/")[-2]
    for guest in (reloader, winner):
        guest.goto(f"/races/{race_id}/")
        guest.get_by_role("button", name="Join the race").click()
        expect(guest.get_by_text("Waiting for the host")).to_be_visible()
    expect(host.locator(".racers bdi")).to_have_count(3)
    names = host.locator(".racers bdi").all_inner_texts()
    host.get_by_role("button", name="Start the race").click()

    tables = {page: Table(page).playing() for page in (host, reloader, winner)}
    assert tables[host].piles() == tables[reloader].piles() == tables[winner].piles()
    solution = solve_race(stack, race_id)
    first_up = next(index for index, move in enumerate(solution) if "-f" in move)
    opening, half = solution[: first_up + 1], solution[:30]
    tables[host].play(opening).settled()
    host.context.close()

    before = tables[reloader].play(half).settled().piles()
    expect(winner.locator(".lane .cards-up")).to_have_text(["1", cards_up(half), "0"])
    reloader.reload()
    assert tables[reloader].playing().piles() == before
    assert_accessible(reloader)

    tables[winner].play(solution)
    expect(winner.get_by_role("heading", name="You won, in")).to_be_visible()
    expect(reloader.locator(".lane .cards-up")).to_have_text(["1", cards_up(half), "52"])
    expect(tables[reloader].note).to_contain_text(f"{names[2]} has won.")
    tables[reloader].play(solution[len(half) :])
    expect(reloader.get_by_role("heading", name="You came 2nd")).to_be_visible()

    run_out_the_clock(stack)  # which is all that the host's game still waits for
    expect(winner.get_by_role("heading", name="You won the race!")).to_be_visible()
    for page in (winner, reloader):
        expect(page.locator(".standings bdi")).to_have_text(names[::-1])
        expect(page.locator(".standings .place")).to_have_text(["1", "2", "3"])

    reloader.get_by_role("button", name="Rematch").click()
    winner.get_by_role("button", name="Join the rematch").click()
    expect(reloader.get_by_role("button", name="Start the race")).to_be_enabled()
