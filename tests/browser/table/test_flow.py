"""From Start to the end of a game: what it costs, what is offered, and where it leads."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.engine.catalog import GAMES, practice_deal
from games.engine.moves import read_log
from games.engine.playthrough import Playthrough
from games.models import Attempt
from tests.support.deals import fan_deal
from tests.support.playing import make_daily, yesterday
from tests.support.table import Table


def until_stuck(deal):
    game = Playthrough.start(deal)
    while moves := [move for move in game.legal_moves() if "-" in move]:
        game = game.extended(moves[-1:])
    return game


def test_a_first_visit_can_learn_on_an_easy_deal_and_keeps_the_days_try(new_page, site):
    page = new_page()
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    page.goto("/en/trefoil/")
    expect(page.locator(".opening")).to_contain_text("Everybody plays this same deal today.")
    expect(page.locator(".opening .picture")).to_be_visible()
    assert not Attempt.objects.exists()
    page.get_by_role("button", name="Practise first").click()
    expect(Table(page).playing().note).to_contain_text("before you redeal")
    expect(page.locator("#board")).to_be_hidden()
    attempt = Attempt.objects.get()
    assert (attempt.mode, attempt.ranked) == ("practice", False)
    expect(page).to_have_url(f"/en/trefoil/?deal={attempt.number}&attempt={attempt.pk}")
    assert hosts == {site.split("/")[2]}


def test_a_deals_link_opens_that_deal_and_a_reload_goes_on_with_it(new_page):
    page, first = new_page(reduced_motion="reduce"), Playthrough.start(practice_deal("fan", 12))
    page.goto("/en/fan/?deal=12")
    table = Table(page).start().play(first.legal_moves()[:1]).settled()
    page.reload()
    assert table.playing().piles() == first.extended(first.legal_moves()[:1]).position.to_json()["piles"]
    table.tool("game")
    table.press(page.get_by_role("button", name="Restart"))
    table.answer()
    expect(page.locator("[data-status=moves]")).to_have_text("0")
    assert table.piles() == first.position.to_json()["piles"]
    table.tool("game")
    page.get_by_role("button", name="Hard").click()
    expect(page).not_to_have_url(re.compile("deal=12&"))
    assert Attempt.objects.count() == 3


def test_a_deal_of_ones_own_restarts_on_the_same_cards(sit):
    table = sit(deal=fan_deal("9D 2C AC"), log=["t1-f1"])
    table.tool("game")
    table.press(table.page.get_by_role("button", name="Restart"))
    table.answer()
    expect(table.page.locator("[data-status=moves]")).to_have_text("0")
    assert table.playing().piles()["t1"] == ["9D", "2C", "AC"]


@pytest.mark.parametrize("button", ["Restart", "Hard"])
def test_a_no_to_leaving_keeps_the_game_and_the_level(sit, button):
    table = sit(deal=fan_deal("9D 2C AC"), log=["t1-f1"])
    table.tool("game")
    table.press(table.page.get_by_role("button", name=button))
    table.answer(yes=False)
    assert (Attempt.objects.count(), table.stored().entries) == (1, ["t1-f1"])
    assert "hard" not in (table.page.evaluate("localStorage.getItem('kabale:options')") or "")


def test_a_yes_that_another_tab_has_overtaken_says_so_and_costs_nothing(sit, dailies):
    table = sit("fan")
    other = table.page.context.new_page()
    other.goto(table.page.url)
    table.tool("tip")
    Table(other).playing().play(read_log(dailies["fan"].solution)[:1]).settled()
    expect(table.page.locator("[data-status=moves]")).to_have_text("1")
    table.answer()
    expect(table.note).to_contain_text("moved on meanwhile")
    assert table.stored().helps == 0


def test_a_closed_day_is_played_unranked(new_page):
    daily = make_daily("fan", yesterday() - timedelta(days=1), variant=1)
    page = new_page()
    page.goto(f"/en/fan/?day={daily.day}")
    assert Table(page).start().piles()["t1"] == list(daily.deal.fans[0])
    assert (Attempt.objects.get().mode, Attempt.objects.get().ranked) == ("archive", False)


def test_the_first_tip_of_a_daily_warns_and_then_lights_its_move_with_a_reason(sit):
    table = sit("fan")
    table.tool("tip")
    expect(table.page.locator("#ask-dialog")).to_contain_text("takes 3 off your score")
    table.answer(yes=False)
    assert table.stored().helps == 0
    table.tool("tip")
    table.answer()
    expect(table.page.locator(".lit")).to_have_count(1)
    tip = table.guest.tip(table.attempt).json()
    assert table.marked("lit") == table.piles()[tip["move"].split("-")[0]][-1:]
    expect(table.page.locator(".goal")).to_have_count(1)
    expect(table.reason).to_contain_text(tip["reason"], ignore_case=True)
    table.tap(tip["move"])
    table.tool("tip")
    expect(table.page.locator("[data-status=helps]")).to_have_text("2")


def test_a_tip_in_calculation_marks_its_plan_until_the_next_move(sit, dailies):
    table = sit("calculation", log=read_log(dailies["calculation"].solution)[:20])
    table.tool("tip")
    table.answer()
    expect(table.reason).to_be_visible()
    tip = table.guest.tip(table.guest.reload(table.attempt)).json()
    marks = {card: name for name in ("f1", "f2", "f3", "f4") for card in table.marked(f"for-{name}")}
    assert marks == tip["plan"] != {}
    assert sorted(table.marked("named")) == sorted(table.piles()[name][-1] for name in tip["foundations"])
    table.tap(tip["move"])
    expect(table.page.locator("[class*=for-f], .named")).to_have_count(0)


def test_a_tip_in_a_lost_game_offers_to_undo_to_where_it_could_be_won(sit, dailies):
    lost = until_stuck(dailies["fan"].deal)
    assert not lost.won
    table = sit(log=lost.standing)
    table.tool("tip")
    table.answer()
    table.offer(re.compile(r"Undo \d+ moves?")).click()
    assert 0 <= len(table.stored().playthrough.standing) < len(lost.standing)
    assert not table.guest.tip(table.guest.reload(table.attempt)).json()["lost"]


def test_undoing_a_turn_in_a_daily_always_warns_and_undoing_a_card_move_never(sit):
    table = sit("calculation", log=["turn", "h-w1", "turn", "h-w2"])
    for _turn in range(2):
        table.play(["undo", "undo"])
        expect(table.page.locator("#ask-dialog")).to_contain_text("takes 3 off your score")
        table.answer()
    assert (table.stored().helps, table.stored().playthrough.standing) == (2, ())
    table.assert_in_step()


@pytest.mark.parametrize(
    ("paid_undos", "said"),
    [
        (0, "Score 1: 4 up, less 3 for 1 Tip."),
        (2, "Score 0: 4 up, less 9 for 1 Tip and 2 paid undos, but never below 0."),
    ],
)
def test_the_end_shows_the_sum(sit, paid_undos, said):
    table = sit("calculation", log=["turn", "undo"] * paid_undos + ["turn"])
    table.guest.tip(table.attempt)
    table.resign()
    expect(table.over().locator(".sum")).to_have_text(said)


def test_a_redeal_asks_first_if_a_card_can_go_up_and_can_be_undone(sit):
    table = sit(deal=fan_deal("9D 2C AC", game="la-belle-lucie"))
    before = table.piles()
    table.tap_pile("stock")
    expect(table.page.locator("#ask-dialog")).to_contain_text("A♣ can still go up.")
    table.answer()
    assert table.stored().entries == ["redeal"]
    table.assert_in_step()
    table.page.context.set_offline(True)
    table.tool("undo")
    assert table.piles() == before


def test_no_moves_left_offers_what_can_be_done_and_finishing_leads_to_the_review(sit, dailies):
    stuck = until_stuck(dailies["trefoil"].deal)
    table, up = sit("trefoil", log=stuck.standing), stuck.position.cards_up
    expect(table.note.locator("p")).to_have_text("No moves left.")
    expect(table.note.get_by_role("button")).to_have_text(["Undo", "Redeal", f"Give up ({up} cards up)"])
    table.offer("Give up").click()
    expect(table.page.locator("#ask-dialog")).to_contain_text("Give up?")
    table.answer()
    ending = table.over()
    expect(ending.get_by_role("heading")).to_have_text(f"{up} of 52")
    expect(ending.get_by_role("heading")).to_be_focused()
    expect(ending).to_contain_text("That is where you would stand.")
    expect(ending.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))
    table.press(ending.locator(".primary", has_text="See where it slipped"))
    expect(table.page).to_have_url(f"/review/{table.attempt['id']}/")


def test_no_moves_left_sees_through_a_card_that_can_only_go_to_and_fro(sit):
    # The 4♥ lies on a five and can go on another. No other card has a place, on the dial or in a column.
    tops = [pair.split() for pair in ("5S 4H", "9H 5H", "9S 2C", "TS 2D", "TD 2S", "JC QC", "JD QH", "QS 8C")]
    dealt = GAMES["grandfathers-clock"].dealt
    rest = iter(card for card in dealt if card not in {card for top in tops for card in top})
    deal = {"game": "grandfathers-clock", "fans": [[next(rest) for _card in range(3)] + top for top in tops]}
    table = sit(deal=deal)
    assert table.attempt["legal"] == ["t1-t2"]
    expect(table.note.locator("p")).to_have_text("No move leads anywhere.")


def test_the_end_of_a_daily_is_shown_again_on_coming_back_and_offers_an_unranked_go(sit, dailies):
    table = sit("fan", log=read_log(dailies["fan"].solution)[:3])
    table.resign()
    table.over()
    table.page.goto("/en/fan/")
    table.over()
    table.menu("restart")
    expect(table.playing().page.locator("[data-status=deal]")).to_contain_text("unranked")
    assert Attempt.objects.filter(mode="archive").count() == 1
