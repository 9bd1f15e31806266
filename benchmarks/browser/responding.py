"""From a finger's tap to the next paint, by the browser's own Event Timing, on a phone's screen."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from benchmarks.stack import Site
from games.engine.moves import is_card_move, piles_of

SLOWDOWN = 4
LEAST_REPORTED_MS = 16  # the browser reports no quicker event, and rounds the others to 8 ms
PAUSE_MS = 200  # quicker than a player, so that most taps meet an animation
DOUBLE_TAP_MS = 380
WATCH_TAPS = f"""
    window.taps = 0;
    window.slowest = {{}};
    addEventListener("pointerup", () => window.taps++, true);
    new PerformanceObserver((list) => {{
        for (const {{ interactionId: id, duration }} of list.getEntries()) {{
            if (id) window.slowest[id] = Math.max(window.slowest[id] ?? 0, duration);
        }}
    }}).observe({{ type: "event", durationThreshold: {LEAST_REPORTED_MS} }});
"""
CENTRE = """(element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def game_delays(browser: Browser, site: Site, url: str, game: str) -> list[float]:
    """Wins the daily with every animation on. Each card is selected and then placed, so any line can be tapped."""
    with _phone(browser) as page:
        page.add_init_script("""localStorage.setItem("kabale:options", '{"selectFirst": true}')""")
        page.goto(f"{url}/en/{game}/")
        page.tap("[data-do=start]")
        page.wait_for_selector("[data-phase=playing]")
        page.wait_for_timeout(1000)
        page.evaluate(WATCH_TAPS)
        last = None
        for move in site.solution(game, page.request.get(f"{url}/api/v1/daily").json()["day"]):
            for pile in piles_of(move) if is_card_move(move) else ["stock"]:
                page.wait_for_timeout(DOUBLE_TAP_MS if pile == last else 0)
                _tap(page, f"[data-pile={pile}]")
                last = pile
            if page.is_visible("#ask-dialog"):
                _tap(page, "#ask-dialog [value=yes]")
                page.wait_for_timeout(DOUBLE_TAP_MS)
            page.wait_for_selector(".stage[data-unsent]", state="detached")
        page.get_by_text("It came out!").wait_for()
        return _delays(page)


def bare_button_delays(browser: Browser, taps: int) -> list[float]:
    """The baseline: a page with one button, which counts its taps."""
    with _phone(browser) as page:
        page.set_content("<meta name=viewport content='width=device-width'><button onclick='this.innerText++'>0")
        page.evaluate(WATCH_TAPS)
        for _number in range(taps):
            _tap(page, "button")
        return _delays(page)


@contextmanager
def _phone(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield page


def _tap(page: Page, selector: str) -> None:
    page.touchscreen.tap(*page.eval_on_selector(selector, CENTRE))
    page.wait_for_timeout(PAUSE_MS)


def _delays(page: Page) -> list[float]:
    taps, reported = page.evaluate("[window.taps, Object.values(window.slowest)]")
    return [*reported, *[LEAST_REPORTED_MS] * (taps - len(reported))]
