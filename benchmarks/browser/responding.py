"""From a finger's tap to the next paint, by the browser's own Event Timing, on a phone's screen."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import Browser, CDPSession, Page

from benchmarks.stack import Site
from games.engine.moves import is_card_move, piles_of

SLOWDOWN = 4
LEAST_REPORTED_MS = 16  # the browser reports no quicker event, and rounds the others to 8 ms
PAUSE_MS = 200  # quicker than a player, so that most taps meet an animation
# Just under three frames: a release is sent at the next frame, but stamped with the time that was asked for.
PRESS_MS = 49
DOUBLE_TAP_MS = 380
DIALOG_ROUNDS = 10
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


@dataclass(frozen=True, slots=True)
class Phone:
    """Taps by Chromium's own gesture, or else by `injected` events, as Playwright does.

    DevTools stamps an injected touch and then holds it for a frame, which Event Timing charges to the page.
    The gesture ends in no click, so a tap on what `needs_click` is always injected.
    """

    page: Page
    devtools: CDPSession
    injected: bool

    def tap(self, selector: str, needs_click: bool = False) -> None:
        x, y = self.page.eval_on_selector(selector, CENTRE)
        injected = self.injected or needs_click
        if injected:
            self.page.touchscreen.tap(x, y)
        else:
            gesture = {"x": x, "y": y, "duration": PRESS_MS, "gestureSourceType": "touch"}
            self.devtools.send("Input.synthesizeTapGesture", gesture)
        self.page.wait_for_timeout(PAUSE_MS if injected else PAUSE_MS - PRESS_MS)

    def delays(self) -> list[float]:
        taps, reported = self.page.evaluate("[window.taps, Object.values(window.slowest)]")
        return [*reported, *[LEAST_REPORTED_MS] * (taps - len(reported))]


@contextmanager
def slow_phone(browser: Browser, injected: bool) -> Iterator[Phone]:
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield Phone(page, devtools, injected)


def game_delays(phone: Phone, site: Site, url: str, game: str) -> list[float]:
    """Wins the daily with every animation on. Each card is selected and then placed, so any line can be tapped."""
    page = phone.page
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
            phone.tap(f"[data-pile={pile}]")
            last = pile
        if page.is_visible("#ask-dialog"):
            phone.tap("#ask-dialog [value=yes]", needs_click=True)
            page.wait_for_timeout(DOUBLE_TAP_MS)
        page.wait_for_selector(".stage[data-unsent]", state="detached")
    page.get_by_text("It came out!").wait_for()
    return phone.delays()


def dialog_delays(phone: Phone, url: str) -> list[float]:
    """Opens and closes the options over a dealt table. The winning lines meet no dialog."""
    page = phone.page
    page.goto(f"{url}/en/la-belle-lucie/?practice=easy")
    page.wait_for_selector("[data-phase=playing]")
    page.wait_for_timeout(1000)
    page.evaluate(WATCH_TAPS)
    for _round in range(DIALOG_ROUNDS):
        phone.tap(".tools [data-opens=options]", needs_click=True)
        page.wait_for_selector("#options-dialog")
        phone.tap("#options-dialog header button", needs_click=True)
        page.wait_for_selector("#options-dialog", state="hidden")
    return phone.delays()


def bare_button_delays(phone: Phone, taps: int) -> list[float]:
    """The baseline: a page with one button, which counts its taps on release, as the table takes them."""
    phone.page.set_content("<meta name=viewport content='width=device-width'><button onpointerup='this.innerText++'>0")
    phone.page.evaluate(WATCH_TAPS)
    for _number in range(taps):
        phone.tap("button")
    if (counted := phone.page.inner_text("button")) != str(taps):
        raise RuntimeError(f"The bare button counted {counted} of {taps} taps.")
    return phone.delays()
