"""From a finger's tap to the next paint, by the browser's own Event Timing, on a phone's screen."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from playwright.sync_api import Browser, CDPSession, Page

from games.engine.moves import is_card_move, piles_of
from games.engine.position import HAND, is_foundation
from tests.support.stack import Site

SLOWDOWN = 4
LEAST_REPORTED_MS = 16  # the browser reports no quicker event, and rounds the others to 8 ms
PAUSE_MS = 200  # quicker than a player, so that most taps meet an animation
# Just under three frames: a release is sent at the next frame, but stamped with the time that was asked for.
PRESS_MS = 49
DOUBLE_TAP_MS = 380
WATCH_TAPS = f"""
    window.taps = [];
    addEventListener("pointerdown", ({{ timeStamp }}) => taps.push({{ timeStamp, ms: {LEAST_REPORTED_MS} }}), true);
    new PerformanceObserver((list) => {{
        for (const {{ interactionId, startTime, duration }} of list.getEntries()) {{
            const tap = interactionId && taps.findLast(({{ timeStamp }}) => timeStamp <= startTime + 1);
            if (tap) tap.ms = Math.max(tap.ms, duration);
        }}
    }}).observe({{ type: "event", durationThreshold: {LEAST_REPORTED_MS} }});
"""
CENTRE = """(element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


@dataclass(frozen=True, slots=True)
class Tap:
    place: str
    selector: str
    moves_card: bool
    ms: float


@dataclass(frozen=True, slots=True)
class Phone:
    """Taps by Chromium's own gesture. DevTools would hold an injected touch for a frame, and charge it to the page."""

    page: Page
    devtools: CDPSession
    _tapped: list[tuple[str, bool]] = field(default_factory=list)

    def tap(self, selector: str, moves_card: bool = True) -> None:
        x, y = self.page.eval_on_selector(selector, CENTRE)
        self._tapped.append((selector, moves_card))
        gesture = {"x": x, "y": y, "duration": PRESS_MS, "gestureSourceType": "touch"}
        self.devtools.send("Input.synthesizeTapGesture", gesture)
        self.page.wait_for_timeout(PAUSE_MS - PRESS_MS)

    def tap_pile(self, pile: str) -> None:
        selector = f"[data-pile={pile}]"
        self.page.wait_for_timeout(DOUBLE_TAP_MS if selector == self._tapped[-1][0] else 0)
        self.tap(selector, moves_card=pile != "stock")

    def drag(self, source: str, target: str) -> None:
        start, end = (f"[data-pile={pile}]" for pile in (source, target))
        (x, y), (to_x, to_y) = (self.page.eval_on_selector(selector, CENTRE) for selector in (start, end))
        self._tapped.append((end, True))
        gesture = {"x": x, "y": y, "xDistance": to_x - x, "yDistance": to_y - y, "gestureSourceType": "touch"}
        self.devtools.send("Input.synthesizeScrollGesture", gesture)
        self.page.wait_for_timeout(PAUSE_MS)

    def press(self, button: str) -> None:
        """By Playwright's own tap, which ends in a click. A button's time is not judged."""
        self._tapped.append((button, False))
        self.page.tap(button)
        self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def taps(self, place: str) -> list[Tap]:
        delays = self.page.evaluate("taps.map((tap) => tap.ms)")
        return [Tap(place, *tapped, ms) for tapped, ms in zip(self._tapped, delays, strict=True)]


@contextmanager
def slow_phone(browser: Browser) -> Iterator[Phone]:
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield Phone(page, devtools)


def game_taps(phone: Phone, site: Site, url: str, game: str, one_tap: bool) -> list[Tap]:
    """Wins the daily with every animation on."""
    page, move_card = phone.page, _tap_or_drag if one_tap else _select_and_place
    if not one_tap:
        page.add_init_script("""localStorage.setItem("kabale:options", '{"selectFirst": true}')""")
    page.goto(f"{url}/en/{game}/", wait_until="networkidle")
    page.evaluate(WATCH_TAPS)
    phone.press("[data-do=start]:enabled")
    page.wait_for_selector("[data-phase=playing]")
    page.wait_for_timeout(1000)
    moves = site.solution(game, page.request.get(f"{url}/api/v1/daily").json()["day"])
    _play(phone, moves, move_card)
    page.get_by_text("Solved in").wait_for()
    return phone.taps(game)


def _select_and_place(phone: Phone, source: str, target: str) -> None:
    phone.tap_pile(source)
    phone.tap_pile(target)


def _tap_or_drag(phone: Phone, source: str, target: str) -> None:
    """A tap chooses the card's place, so only the moves that it is sure to choose are tapped."""
    if source != HAND and not is_foundation(target):
        phone.drag(source, target)
        return
    phone.tap_pile(target if source == HAND else source)
    if phone.page.is_visible(".pile[aria-pressed]"):
        phone.tap_pile(target)


def _play(phone: Phone, moves: Sequence[str], move_card: Callable[[Phone, str, str], None]) -> None:
    for move in moves:
        if is_card_move(move):
            move_card(phone, *piles_of(move))
        else:
            phone.tap_pile("stock")
        if phone.page.is_visible("#ask-dialog"):
            phone.press("#ask-dialog [value=yes]")
        phone.page.wait_for_selector(".stage[data-unsent]", state="detached")


def bare_button_taps(phone: Phone, taps: int) -> list[Tap]:
    """The baseline: a page with one button, which counts its taps on release, as the table takes them."""
    phone.page.set_content("<meta name=viewport content='width=device-width'><button onpointerup='this.innerText++'>0")
    phone.page.evaluate(WATCH_TAPS)
    for _number in range(taps):
        phone.tap("button")
    if (counted := phone.page.inner_text("button")) != str(taps):
        raise RuntimeError(f"The bare button counted {counted} of {taps} taps.")
    return phone.taps("bare button")
