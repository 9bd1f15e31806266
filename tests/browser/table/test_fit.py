"""The whole table fits the screen, can be read, and can be hit with a finger."""

import pytest
from playwright.sync_api import expect

from games.engine.catalog import GAMES
from games.engine.moves import read_log
from tests.support.deals import calculation_deal, long_fan
from tests.support.table import Table

LEAST_TYPE = {(360, 560): 16, (390, 844): 16, (844, 390): 16, (768, 1024): 24, (1280, 800): 16}

FAULTS = """async (leastType) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const faults = [];
    const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility({visibilityProperty: true}));
    const box = (element) => element.getBoundingClientRect();
    const name = (element) => element.dataset.card ?? element.dataset.pile ?? element.textContent.trim();
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const holds = (outer, inner) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
        && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    const [screen, felt] = [new DOMRect(0, 0, innerWidth, innerHeight), box(document.querySelector(".felt"))];
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    for (const it of all(".stage button, .stage a")) {
        if (!holds(screen, box(it))) faults.push(`${name(it)} is off the screen`);
        if (Math.min(box(it).width, box(it).height) < 43.9) faults.push(`${name(it)} is too small for a finger`);
        if (it.scrollWidth > it.clientWidth + 1) faults.push(`${name(it)} does not hold its label`);
    }
    for (const it of all(".cover, .felt")) if (it.scrollHeight > it.clientHeight + 1) faults.push(`${it.className} scrolls`);
    const piles = all(".pile");
    for (const a of piles) for (const b of piles) if (a !== b && overlap(box(a), box(b))) faults.push(`${name(a)} overlaps ${name(b)}`);
    const cards = all(".cards .card:not(.back)");
    for (const card of cards) {
        const index = card.querySelector(".index");
        const above = cards.filter((other) => +other.style.zIndex > +card.style.zIndex && overlap(box(other), box(index)));
        if (!holds(felt, box(card))) faults.push(`${name(card)} is off the felt`);
        if (parseFloat(getComputedStyle(index).fontSize) < leastType) faults.push(`${name(card)} has small type`);
        if (!holds(box(card), box(index.querySelector(".pip")))) faults.push(`${name(card)} has no room for its suit`);
        if (above.some((other) => !other.matches(".stacked"))) faults.push(`${name(card)} cannot be read`);
    }
    return faults;
}"""


def assert_fits_everywhere(page):
    for (width, height), least_type in LEAST_TYPE.items():
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS, least_type) == [], f"at {width}×{height}"


@pytest.mark.parametrize("language", ["en", "da"])
@pytest.mark.parametrize("game", GAMES)
def test_the_start_the_table_and_the_end_fit_every_screen(new_page, dailies, game, language):
    page = new_page(reduced_motion="reduce")
    page.goto(f"/{language}/{game}/")
    assert_fits_everywhere(page)
    table = Table(page).start().play(read_log(dailies[game].solution)[:7])
    assert_fits_everywhere(page)
    assert table.marked("put-away") == []
    table.resign()
    expect(table.over().locator(".place")).to_contain_text("1")
    assert_fits_everywhere(page)


def test_a_fan_of_15_folds_its_run_and_opens_on_a_tap(sit):
    deal, log = long_fan()
    table = sit(deal=deal, log=log, by="touch")
    assert_fits_everywhere(table.page)
    table.page.set_viewport_size({"width": 360, "height": 560})
    expect(table.card("KS")).to_have_class("card suit-S covered folded")
    assert sorted(table.marked("put-away")) == sorted(f"{rank}S" for rank in "23456789TJQ")
    box = table.card("KS").bounding_box()
    table.tap_at(box["x"] + 10, box["y"] + 5)
    expect(table.page.locator("#pile-dialog .card:visible")).to_have_count(15)


def test_a_waste_of_48_shows_its_top_and_opens_on_a_tap(sit):
    table = sit(deal=calculation_deal(), log=["turn", "h-w1"] * 48, by="touch")
    assert_fits_everywhere(table.page)
    table.page.set_viewport_size({"width": 360, "height": 560})
    table.pause()
    band = table.page.locator(".band:visible")
    expect(band).to_have_text(f"+{len(table.marked('put-away'))}")
    box = band.bounding_box()
    table.tap_at(box["x"] + 20, box["y"] + 20)
    expect(table.page.locator("#pile-dialog .card:visible")).to_have_count(48)


def test_large_cards_are_larger_and_the_table_scrolls_under_its_buttons(sit):
    table = sit(viewport={"width": 360, "height": 560})
    card = table.page.locator(".cards .card").first
    before = card.bounding_box()["width"]
    table.choose(largeCards=True)
    assert card.bounding_box()["width"] > 1.4 * before
    expect(table.page.locator(".felt.scrolls")).to_be_visible()
    expect(table.page.locator("[data-do=undo]")).to_be_in_viewport()
