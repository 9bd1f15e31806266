"""No move is lost, whatever the network, another tab or the clock does."""

import json
import re
from datetime import timedelta

import time_machine
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.moves import read_log
from games.models import Attempt
from tests.support.deals import calculation_deal, fan_deal, in_order
from tests.support.playing import PASSWORD, Visitor, make_daily
from tests.support.table import Table

DEAL = fan_deal("9D 2C AC", "3D 6H 7S", "4D 5D 8S", "7D 8D AS")
MOVES = "**/moves"


def second_tab(table):
    page = table.page.context.new_page()
    page.goto(table.page.url)
    return Table(page).playing()


def test_a_move_shows_in_the_next_frame_while_the_server_does_not_answer(sit):
    table, held = sit(deal=DEAL), []
    table.page.route(MOVES, lambda route: held.append(route))
    table.play(["t1-f1", "t2-t3"])
    assert (table.piles()["f1"], table.piles()["t3"][-1], Attempt.objects.get().entries) == (["AC"], "7S", [])
    table.page.unroute(MOVES)
    assert table.stored().entries == ["t1-f1", "t2-t3"]


def test_waiting_entries_survive_a_reload(sit):
    table = sit(deal=DEAL)
    table.page.route(MOVES, lambda route: route.abort())
    table.play(["t1-f1", "t2-t3", "undo"])
    table.page.reload()
    assert table.playing().piles()["f1"] == ["AC"]
    table.page.unroute(MOVES)
    assert table.stored().entries == ["t1-f1", "t2-t3", "undo"]


def test_an_unanswered_redeal_shows_only_backs_and_its_undo_brings_every_card_back(sit):
    table = sit(deal=fan_deal("9D 2C AC", game="la-belle-lucie"))
    before = table.piles()
    table.page.route(MOVES, lambda route: route.abort())
    table.tap_pile("stock")
    table.answer()
    expect(table.page.locator(".card.back").first).to_be_visible()
    expect(table.page.locator(".card:not(.back)")).to_have_count(0)
    table.tool("undo")
    expect(table.page.locator(".card:not(.back):visible")).to_have_count(52)
    assert table.piles() == before
    table.page.unroute(MOVES)
    assert table.stored().entries == ["redeal", "undo"]


def test_a_move_is_kept_when_the_page_is_left_before_its_next_frame(sit):
    table = sit(deal=DEAL)
    table.page.route(MOVES, lambda route: route.abort())
    with table.page.expect_navigation():
        table.page.evaluate("""() => {
            window.requestAnimationFrame = window.setTimeout = () => 0;
            document.querySelector("[data-pile=t1]").click();
            location.reload();
        }""")
    assert table.playing().piles()["f1"] == ["AC"]
    table.page.unroute(MOVES)
    assert table.stored().entries == ["t1-f1"]


def test_a_queue_as_the_first_release_stored_it_is_sent(sit):
    table = sit(deal=DEAL)
    attempt = table.attempt
    kept = {"attempt": attempt, "pending": ["t1-f1", "t1-f1"], "followers": [1], "swept": {}}
    stored = {"kabale:games": json.dumps([attempt["id"]]), f"kabale:game:{attempt['id']}": json.dumps(kept)}
    table.page.goto("/en/games/")
    table.page.evaluate("(stored) => Object.entries(stored).forEach((item) => localStorage.setItem(...item))", stored)
    table.page.go_back()
    assert table.playing().stored().entries == ["t1-f1", "t1-f1"]


def test_start_takes_no_tap_until_its_script_has_come(new_page):
    page, held = new_page(), []
    page.route("**/table/page.js", lambda route: held.append(route))
    page.goto("/en/fan/", wait_until="commit")
    for name in ("Start", "Practise first"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_disabled()
    page.unroute("**/table/page.js")
    Table(page).start()
    assert Attempt.objects.get().ranked


def test_a_reload_says_so_when_waiting_entries_come_too_late(sit):
    table = sit(deal=DEAL)
    table.page.route(MOVES, lambda route: route.abort())
    table.tap("t1-f1")
    table.guest.play(table.attempt, "t4-f4")
    table.page.reload()
    expect(table.note).to_contain_text("moved on in another window")
    table.assert_in_step()


def test_a_site_restored_to_before_a_tip_takes_the_next_move(sit):
    table = sit(deal=DEAL)
    before = Attempt.objects.get()
    table.tool("tip")
    expect(table.page.locator("[data-status=helps]")).to_have_text("1")
    before.save()
    table.tap("t1-f1")
    assert table.stored().entries == ["t1-f1"]


def test_entries_left_waiting_in_one_game_are_sent_from_another_games_page(sit):
    table = sit(deal=DEAL)
    table.page.route(MOVES, lambda route: route.abort())
    table.tap("t1-f1")
    table.page.goto("/en/games/")
    table.page.unroute(MOVES)
    with table.page.expect_response(MOVES):
        table.page.goto("/en/trefoil/")
    assert Attempt.objects.get().entries == ["t1-f1"]


def test_a_request_whose_reply_was_lost_is_stored_once(sit):
    table = sit(deal=DEAL)
    table.page.route(MOVES, lambda route: (route.fetch(), route.abort()), times=2)
    table.play(["t1-f1", "t4-f4"])
    assert table.stored().entries == ["t1-f1", "t4-f4"]


def test_a_busy_server_is_asked_again(sit):
    table = sit(deal=DEAL)
    table.page.route(MOVES, lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}), times=1)
    table.tap("t1-f1")
    assert table.stored().entries == ["t1-f1"]


def test_a_start_that_meets_a_busy_server_is_made_again(new_page):
    page = new_page()
    page.goto("/en/fan/")
    page.route("**/attempts", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}), times=1)
    Table(page).start()
    assert Attempt.objects.count() == 1


def test_offline_the_table_says_so_goes_on_without_the_hidden_card_and_catches_up(sit):
    table = sit(deal=calculation_deal("2H KH QH"), log=["turn", "h-w1", "turn"])
    table.page.context.set_offline(True)
    table.tap("h-w2")
    expect(table.note).to_contain_text("No connection. Play on")
    table.tap_pile("stock")
    expect(table.note).to_contain_text("The cards come as soon as it is back")
    table.tap_pile("w3")
    expect(table.note).to_have_text("Wait for the turned card to show.")
    table.tap_pile("w1")
    assert (table.piles()["f1"], len(table.marked("back"))) == (["AC", "2H"], 1)
    table.page.context.set_offline(False)
    assert table.stored().entries[3:] == ["h-w2", "turn", "w1-f1"]
    expect(table.card("QH")).to_be_visible()
    expect(table.note).to_be_hidden()


def test_the_table_finds_the_connection_again_when_its_first_try_fails(sit):
    table = sit(deal=DEAL)
    table.page.context.set_offline(True)
    expect(table.note).to_contain_text("No connection")
    table.page.route("**/attempts/*", lambda route: route.abort(), times=1)
    table.page.context.set_offline(False)
    expect(table.note).to_be_hidden(timeout=30_000)


def test_a_game_won_offline_is_scored_when_the_connection_is_back(sit):
    table = sit(deal=in_order())
    table.page.context.set_offline(True)
    table.offer("Play them all up").click()
    expect(table.page.locator(".ending")).to_contain_text("Your game is saved here")
    table.page.context.set_offline(False)
    expect(table.over()).to_contain_text("Solved in 52 moves.")


def test_a_restart_that_cannot_reach_the_site_leaves_the_game_as_it_was(sit):
    table = sit(deal=DEAL, log=["t1-f1"])
    table.page.route("**/api/**", lambda route: route.abort())
    table.tool("game")
    table.press(table.page.get_by_role("button", name="Restart"))
    table.answer()
    expect(table.note).to_contain_text("No connection")
    table.page.unroute("**/api/**")
    table.tap("t2-t3")
    assert table.stored().entries == ["t1-f1", "t2-t3"]


def test_two_tabs_converge(sit):
    table = sit(deal=DEAL)
    other = second_tab(table)
    table.tap("t1-f1")
    expect(other.page.locator("[data-status=moves]")).to_have_text("1")
    other.tap("t2-t3")
    expect(table.page.locator("[data-status=moves]")).to_have_text("2")
    assert table.stored().entries == ["t1-f1", "t2-t3"]
    assert other.piles() == table.piles()
    table.tool("game")
    other.resign()
    expect(table.over().get_by_role("heading")).to_be_focused()


def test_where_another_device_has_moved_first_the_servers_game_wins_and_the_table_says_so(sit):
    table = sit(deal=DEAL)
    table.guest.play(table.attempt, "t4-f4")
    table.tap("t1-f1")
    expect(table.note).to_contain_text("moved on in another window")
    assert table.stored().entries == ["t4-f4"]
    table.assert_in_step()


def test_a_move_that_the_server_refuses_is_taken_back_with_its_reason(sit):
    table = sit(deal=DEAL)
    refusal = {"error": {"code": "illegal", "message": "that will not do", "index": 0}}
    table.page.route(MOVES, lambda route: route.fulfill(status=422, json=refusal), times=1)
    table.tap("t1-f1")
    expect(table.note).to_have_text("That will not do.")
    table.assert_in_step()


def test_signing_in_from_another_tab_loses_nothing(sit):
    account, table = Visitor().sign_up("ada"), sit(deal=DEAL)
    table.page.route(MOVES, lambda route: route.abort())
    table.tap("t1-f1")
    other = table.page.context.new_page()
    other.goto("/accounts/login/?next=/en/games/")
    other.fill("[name=login]", "ada")
    other.fill("[name=password]", PASSWORD)
    other.keyboard.press("Enter")
    other.wait_for_url("/en/games/")
    table.page.unroute(MOVES)
    table.tap("t2-t3")
    assert (table.stored().entries, table.stored().player) == (["t1-f1", "t2-t3"], account.player)


def test_a_page_left_open_past_midnight_turns_over_unless_a_game_is_in_play(sit, new_page, dailies):
    daily = dailies["fan"]
    for game in dailies:
        make_daily(game, daily.day + timedelta(days=1))
    with time_machine.travel(daily.ends_at - timedelta(minutes=5)) as clock:
        table, idle, today = sit("fan"), new_page(), new_page()
        idle.goto("/en/fan/")
        today.goto("/today/")
        clock.shift(timedelta(minutes=6))
        for page in (table.page, idle, today):
            page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 360)
        expect(idle.locator(".opening .eyebrow")).to_contain_text("11 March")
        expect(today.locator(".day-heading .eyebrow")).to_contain_text("11 March")
        expect(table.note).to_contain_text("A new deal is ready")
        table.tap(read_log(daily.solution)[0])
        assert len(table.stored().entries) == 1
        table.page.goto("/en/fan/")
        expect(table.playing().page.locator("[data-status=moves]")).to_have_text("1")
        table.offer("Open it").click()
        table.start()
        assert Attempt.objects.latest("started_at").daily.day == timezone.localdate()
        expect(table.page).to_have_url(re.compile("/en/[a-z-]+/$"))


def test_one_who_is_signed_out_of_a_club_is_told_so_and_led_to_sign_in(sit, settings):
    table = sit(deal=DEAL)
    settings.KABALE_SIGNUP = "invite"
    table.tap("t1-f1")
    expect(table.note).to_contain_text("You have been signed out.")
    table.offer("Sign in").click()
    expect(table.page).to_have_url(re.compile("/accounts/login/"))
