"""The card table as a player meets it in Chromium."""

from playwright.sync_api import expect

from games.engine.moves import REDEAL, REVEALS, UNDO, piles_of

DOUBLE_TAP_MS = 370
AS_DRAWN = """() => {
    const cards = [...document.querySelectorAll(".cards .card")].sort((a, b) => a.style.zIndex - b.style.zIndex);
    const at = (element) => element.style.translate.split(" ").map(parseFloat);
    const piles = {};
    for (const handle of document.querySelectorAll(".pile")) {
        const room = document.querySelector(`[data-room="${handle.dataset.pile}"]`);
        const [left, top = 0] = at(room);
        piles[handle.dataset.pile] = cards.filter((card) => {
            const [x, y = 0] = at(card);
            return x >= left - 1 && x < left + room.offsetWidth / 2 && y >= top - 1 && y < top + room.offsetHeight - 20;
        }).map((card) => card.dataset.card);
    }
    delete piles.stock;
    return piles;
}"""
# Where a pile's top card is, and whether the table is waiting for an answer from the player.
LOOK = """(pile) => {
    const box = document.querySelector(`[data-pile="${pile}"]`).getBoundingClientRect();
    return {x: box.x + box.width / 2, y: box.y + box.height / 2};
}"""


class Table:
    """`by` is "mouse", "touch" (the page needs `has_touch`), "drag" or "keys"."""

    def __init__(self, page, by="mouse"):
        self.page, self.by = page, by
        self.stage, self.note = page.locator(".stage"), page.locator(".note")
        self._last_tapped = None

    def start(self):
        self.press(self.page.get_by_role("button", name="Start", exact=True))
        return self.playing()

    def playing(self):
        expect(
            self.page.locator(".stage[data-phase=playing] .cards .card:not(.back), [data-phase=playing] .back").first
        ).to_be_attached()
        expect(self.page.locator("[data-status=deal]")).not_to_be_empty()
        self.page.wait_for_timeout(DOUBLE_TAP_MS)
        return self

    def press(self, button):
        if self.by == "keys":
            button.press("Enter")
        elif self.by == "touch":
            button.tap()
        else:
            button.click()

    def tool(self, name):
        self.press(self.page.locator(f".tools :is([data-do={name}], [data-opens={name}])"))

    def answer_yes(self):
        self.press(self.page.locator("#ask-dialog [value=yes]"))
        self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def choose(self, **options):
        self.tool("options")
        for name, value in options.items():
            selector = f"[name={name}]" if isinstance(value, bool) else f"[name={name}][value={value}]"
            self.page.locator(f"#options-dialog {selector}").set_checked(bool(value))
        self.page.keyboard.press("Escape")
        self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def centre(self, pile):
        return self.page.evaluate(LOOK, pile)

    def tap_pile(self, pile):
        if pile == self._last_tapped:
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
        self._last_tapped = pile
        point = self.centre(pile)
        (self.page.touchscreen.tap if self.by == "touch" else self.page.mouse.click)(point["x"], point["y"])

    def drag(self, source, target, drop=True):
        mouse = self.page.mouse
        mouse.move(**self.centre(source))
        mouse.down()
        mouse.move(**self.centre(target), steps=2)
        if drop:
            mouse.up()
        self._last_tapped = target

    def tap(self, move):
        """Makes one move. A tap on a card chooses its place, so any other place is reached by dragging."""
        if move == UNDO:
            self.tool("undo")
        elif move in REVEALS:
            self._reveal(move)
        elif self.by == "keys":
            self._type(*piles_of(move))
        elif self.by == "drag" or not self._tapping_leads_to(move):
            self.drag(*piles_of(move))
        else:
            self._tap_card(*piles_of(move))

    def play(self, log):
        for move in log:
            self.tap(move)
        return self

    def resign(self):
        self.tool("game")
        self.press(self.page.locator("[data-do=finish]"))
        if self.page.locator("#ask-dialog").is_visible():
            self.press(self.page.locator("#ask-dialog [value=yes]"))

    def settled(self):
        """Waits until the server has every move."""
        expect(self.page.locator(".stage[data-unsent]")).to_have_count(0)
        return self

    def over(self):
        expect(self.page.locator(".stage[data-phase=over]:not([data-unsent])")).to_be_visible()
        return self.page.locator(".ending")

    def piles(self):
        """Each pile's cards, read off where they are drawn."""
        return self.page.evaluate(AS_DRAWN)

    def _reveal(self, move):
        if self.by == "keys":
            self.page.keyboard.press("r" if move == REDEAL else "n")
        else:
            self.tap_pile("stock")
        if move == REDEAL and self.page.locator("#ask-dialog").is_visible():
            self.answer_yes()
        self.page.wait_for_selector(".cards .back", state="detached")

    def _tapping_leads_to(self, move):
        return self.page.evaluate(
            """async (move) => {
                const base = document.querySelector("[href$='/table.css']").href;
                const [{ onTap }, { keptGames }, { project }] = await Promise.all(
                    ["input/choosing.js", "sync/kept.js", "sync/projection.js"].map((path) => import(new URL(path, base))));
                const [{ attempt, pending, swept }] = keptGames();
                const source = move.split("-")[0];
                const choice = onTap(project(attempt, pending, swept).position, source, null, false);
                return source === "h" || choice.move === move || Boolean(choice.select);
            }""",
            move,
        )

    def _tap_card(self, source, target):
        self.tap_pile(target if source == "h" else source)
        if self.page.locator(".pile[aria-pressed]").count():
            self.tap_pile(target)

    def _type(self, source, target):
        """Space selects and Enter places, with the arrows between; Calculation's places have keys of their own."""
        keys = self.page.keyboard
        if source != "h":
            self._walk_to(source)
            keys.press("Space")
        if source == "h":
            keys.type(target)
            if self.page.locator(".pile[aria-pressed]").count():
                keys.type(target)
        else:
            self._walk_to(target)
            keys.press("Enter")

    def _walk_to(self, pile):
        for _step in range(40):
            arrow = self.page.evaluate(
                """(pile) => {
                    const room = (handle) => document.querySelector(`[data-room="${handle.dataset.pile}"]`);
                    const handle = document.querySelector(`[data-pile="${pile}"]`);
                    if (handle === document.activeElement) return null;
                    const [from, to] = [document.activeElement, handle].map((it) => room(it).getBoundingClientRect());
                    const [x, y] = [to.x - from.x, to.y - from.y];
                    return Math.abs(y) > Math.abs(x) ? (y > 0 ? "ArrowDown" : "ArrowUp") : x > 0 ? "ArrowRight" : "ArrowLeft";
                }""",
                pile,
            )
            if arrow is None:
                return
            self.page.keyboard.press(arrow)
        raise AssertionError(f"the arrows do not lead to {pile}")
