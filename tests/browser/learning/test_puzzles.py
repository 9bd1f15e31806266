from playwright.sync_api import expect

from learning.lessons.one_move import LESSONS
from learning.mining import Find
from learning.models import Go, Puzzle
from learning.services.stocking import fields_of
from tests.support.accessibility import assert_accessible
from tests.support.table import Table


def stock(*lessons):
    """Puzzles with short lines, handed out in this order."""
    for number, slug in enumerate(lessons):
        fields = fields_of(Find(LESSONS[slug].position, LESSONS[slug].right))
        Puzzle.objects.create(key=slug, **fields | {"rating": 1100 + 1000 * number})


def opened(new_page, path):
    page = new_page(reduced_motion="reduce")
    page.goto(path)
    page.wait_for_selector(".cards .lit")
    return Table(page), page.locator(".coach")


def test_a_guest_solves_a_puzzle_fails_the_next_and_sees_why(new_page):
    stock("when-not-to-build", "locked-fan")
    table, coach = opened(new_page, "/en/puzzles/fan/")
    expect(coach).to_contain_text("One of these moves keeps the win. Which?")
    expect(coach).to_contain_text("Rating 1200")
    assert sorted(table.marked("lit")) == ["JD", "JS", "TD"]
    table.tap_pile("t1")
    assert table.marked("selected") == ["JD"]  # one tap is no answer yet
    table.tap_pile("t3")
    expect(coach.get_by_role("heading")).to_have_text("Right!")
    expect(coach).to_contain_text(f"Rating {round(Go.objects.get().rating)} (+")
    table.pause()
    coach.get_by_role("button", name="Next").dblclick()

    expect(coach.get_by_role("heading")).to_have_text("The Fan")
    table.pause()
    table.drag("t2", "t5")
    expect(coach).to_contain_text("Q♦ had to move first, and now J♦ holds it down.")
    expect(coach).to_contain_text("The game is stuck with 48 cards up. The marked card is needed next.")
    assert table.piles()["t5"] == ["TD", "QD", "JD"]
    assert table.marked("out-of-reach") == ["TD"]
    expect(coach.locator(".primary")).to_have_count(1)
    assert_accessible(table.page)

    table.press(coach.get_by_role("button", name="Show answer"))
    expect(coach).to_contain_text("Q♦ on K♦.")
    table.press(coach.get_by_role("button", name="Play it out"))
    expect(coach).to_contain_text("The game is solved.")
    assert list(Go.objects.order_by("pk").values_list("number", "right")) == [(1, True), (2, False)]


def test_an_answer_that_does_not_arrive_can_be_given_again(new_page):
    stock("locked-fan")
    table, coach = opened(new_page, "/en/puzzles/fan/")
    before = table.piles()
    table.page.route("**/answer", lambda route: route.abort(), times=1)
    table.drag("t5", "t1")
    expect(table.note).to_contain_text("No connection")
    assert table.piles() == before
    table.pause()
    table.drag("t5", "t1")
    expect(coach.get_by_role("heading")).to_have_text("Right!")


def test_a_lesson_plays_a_wrong_placing_out_and_leads_to_the_next(new_page):
    table, coach = opened(new_page, "/da/lektioner/stack-backwards/")
    table.tap_pile("w3")
    expect(coach).to_contain_text("7♣ dækker 5♠.")
    expect(coach).to_contain_text("går du i stå med")
    assert (table.piles()["w3"], table.marked("out-of-reach")) == (["5S", "7C"], ["5S"])
    table.press(coach.get_by_role("button", name="Prøv igen"))
    table.pause()
    table.tap_pile("w1")
    expect(coach.get_by_role("heading")).to_have_text("Rigtigt!")
    table.press(coach.get_by_role("link", name="Næste"))
    expect(coach.get_by_role("heading")).to_have_text("Kongernes plads")
