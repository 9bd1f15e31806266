"""The card table as a player meets it in Chromium."""

import math

from playwright.sync_api import expect

from games.engine.moves import REDEAL, REVEALS, UNDO, piles_of

DOUBLE_TAP_MS = 370  # a second tap on the same spot counts only after this long
DOUBLE_TAP_REACH = 30

PILES_AS_DRAWN = """() => {
    const cards = [...document.querySelectorAll(".cards .card")].sort((a, b) => a.style.zIndex - b.style.zIndex);
    const at = (element) => element.style.translate.split(" ").map(parseFloat);
    const rooms = [...document.querySelectorAll(".room:not([data-room=stock])")];
    return Object.fromEntries(rooms.map((room) => {
        const isInside = (card) => {
            const [x, y = 0] = at(card);
            const [right, down] = [x + card.offsetWidth / 2 - room.offsetLeft, y + 20 - room.offsetTop];
            return right > 0 && right < room.offsetWidth && down > 0 && down < room.offsetHeight;
        };
        return [room.dataset.room, cards.filter(isInside).map((card) => card.dataset.card)];
    }));
}"""
CENTRE = """(pile) => {
    const box = document.querySelector(`[data-pile="${pile}"]`).getBoundingClientRect();
    return {x: box.x + box.width / 2, y: box.y + box.height / 2};
}"""
WAY_TO = """(pile) => {
    const here = document.activeElement.dataset.pile;
    const [from, to] = [here, pile].map((it) => document.querySelector(`[data-room="${it}"]`).getBoundingClientRect());
    return [here, to.x - from.x, to.y - from.y];
}"""


class Table:
    """`by` is "mouse", "touch" (the page needs `has_touch`), "drag" or "keys".

    It never asks the page's scripts what an input would do, so a game is lost if they do the wrong thing.
    """

    def __init__(self, page, by="mouse"):
        self.page, self.by = page, by
        self.stage, self.note = page.locator(".stage"), page.locator(".note")
        self.reason = page.locator(".reason")
        self._last_tapped, self._selects_first = None, False
        self._last_press = (math.inf, math.inf), None

    def start(self):
        # Only once it is on: Playwright scrolls the page when it has to try a click again.
        start = self.page.get_by_role("button", name="Start", exact=True)
        expect(start).to_be_enabled()
        self.press(start)
        self.playing().pause()
        return self

    def playing(self):
        self.page.wait_for_selector("[data-phase=playing] [data-status=deal]:not(:empty)", state="attached")
        return self

    def pause(self):
        self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def press(self, button):
        if self.by == "keys":
            return button.press("Enter")
        box = button.bounding_box()
        self._come_down_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, on=repr(button))
        return button.tap() if self.by == "touch" else button.click()

    def tool(self, name):
        self.press(self.page.locator(f".tools :is([data-do={name}], [data-opens={name}])"))

    def menu(self, name):
        self.tool("game")
        self.press(self.page.locator(f"#game-dialog :is([data-do={name}], [data-opens={name}])"))

    def offer(self, name):
        return self.note.get_by_role("button", name=name)

    def answer(self, yes=True):
        self.press(self.page.locator(f"#ask-dialog [value='{'yes' if yes else ''}']"))
        self.pause()

    def choose(self, **options):
        self._selects_first = options.get("selectFirst", self._selects_first)
        self.menu("options")
        self.pause()
        for name, value in options.items():
            selector = f"[name={name}]" if isinstance(value, bool) else f"[name={name}][value={value}]"
            self.page.locator(f"#options-dialog {selector}").set_checked(bool(value))
        self.page.keyboard.press("Escape")
        self.pause()

    def card(self, card):
        return self.page.locator(f".cards [data-card='{card}']")

    def marked(self, mark):
        return self.page.locator(f".cards .{mark}").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")

    def centre(self, pile):
        return self.page.evaluate(CENTRE, pile)

    def tap_pile(self, pile):
        if pile == self._last_tapped:
            self.pause()
        self._last_tapped = pile
        self.tap_at(**self.centre(pile))

    def tap_at(self, x, y):
        self._last_press = (x, y), None
        (self.page.touchscreen.tap if self.by == "touch" else self.page.mouse.click)(x, y)

    def drag(self, source, target):
        start, end = self.centre(source), self.centre(target)
        self._last_tapped = target
        if self.by == "touch":
            fingers = self.page.context.new_cdp_session(self.page)
            halfway = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
            for kind, points in [("Start", [start]), ("Move", [halfway]), ("Move", [end]), ("End", [])]:
                fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
            fingers.detach()
        else:
            self.page.mouse.move(**start)
            self.page.mouse.down()
            self.page.mouse.move(**end)
            self.page.mouse.up()

    def tap(self, move):
        """Makes one move. One tap sends a card up, or places the turned one. A move between piles is dragged.

        With the option that a tap only selects, every move is made by taps.
        """
        if move == UNDO:
            return self.page.keyboard.press("u") if self.by == "keys" else self.tool("undo")
        if move in REVEALS:
            return self._reveal(move)
        source, target = piles_of(move)
        if self.by == "keys":
            return self._type(source, target)
        if self.by == "drag" or not (source == "h" or target.startswith("f") or self._selects_first):
            return self.drag(source, target)
        self.tap_pile(target if source == "h" else source)
        return self.tap_pile(target) if self._has_selection() else None

    def play(self, log):
        for move in log:
            self.tap(move)
        return self

    def resign(self):
        self.menu("finish")
        if self.page.locator("#ask-dialog").is_visible():
            self.press(self.page.locator("#ask-dialog [value=yes]"))

    def settled(self):
        """Waits until the server has every move. Practice gathers its moves, so it is told to catch up."""
        self.page.evaluate("location.search.includes('deal=') && dispatchEvent(new Event('online'))")
        self.page.wait_for_selector(".stage[data-unsent]", state="detached")
        return self

    def over(self):
        expect(self.page.locator(".stage[data-phase=over]:not([data-unsent])")).to_be_visible()
        result = self.page.locator(".ending .result")
        expect(result).to_be_visible()
        return result

    def piles(self):
        """Each pile's cards, read off where they are drawn."""
        return self.page.evaluate(PILES_AS_DRAWN)

    def _has_selection(self):
        return self.page.evaluate("!!document.querySelector('.pile[aria-pressed]')")

    def _come_down_at(self, x, y, on):
        """Waits where the press would be taken for the end of a double tap on something else."""
        point, last_on = self._last_press
        if on != last_on and math.dist(point, (x, y)) < DOUBLE_TAP_REACH:
            self.pause()
        self._last_press = (x, y), on

    def _reveal(self, move):
        if self.by == "keys":
            self.page.keyboard.press("r" if move == REDEAL else "n")
        else:
            self.tap_pile("stock")
        if move == REDEAL and self.page.locator("#ask-dialog").is_visible():
            self.answer()
            self.page.wait_for_function("() => !document.querySelector('dialog[open]')")
        self.page.wait_for_function("() => !document.querySelector('.cards .back')", polling=10)

    def _type(self, source, target):
        """Space selects and Enter places, with the arrows between; Calculation's places have keys of their own."""
        keys = self.page.keyboard
        if source == "h":
            keys.type(target)
            if self._has_selection():
                keys.type(target)
            return
        self._walk_to(source)
        keys.press("Space")
        self._walk_to(target)
        keys.press("Enter")

    def _walk_to(self, pile):
        """By the arrow that points most nearly at it, among those not yet tried from here."""
        tried = set()
        for _step in range(60):
            here, right, down = self.page.evaluate(WAY_TO, pile)
            if here == pile:
                return
            gains = {"ArrowRight": right, "ArrowLeft": -right, "ArrowDown": down, "ArrowUp": -down}
            arrow = max(gains, key=lambda arrow: ((here, arrow) not in tried, gains[arrow]))
            tried.add((here, arrow))
            self.page.keyboard.press(arrow)
        raise AssertionError(f"the arrows do not lead to {pile}")
