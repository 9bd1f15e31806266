"""A first visit on a slow connection, from an empty cache until the cards are dealt."""

from dataclasses import dataclass

from playwright.sync_api import Browser, ViewportSize

SCREENS: list[ViewportSize] = [
    {"width": width, "height": height}
    for width, height in [(360, 560), (390, 844), (844, 390), (768, 1024), (1280, 800)]
]
# Slow enough that the page is painted before its parts have all come, which is when things shift.
SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
WATCH_SHIFTS = """
    window.shifted = 0;
    new PerformanceObserver((list) => {
        for (const entry of list.getEntries()) if (!entry.hadRecentInput) window.shifted += entry.value;
    }).observe({ type: "layout-shift", buffered: true });
"""
SETTLE_MS = 1500


@dataclass(frozen=True, slots=True)
class Visit:
    bytes: int  # as sent: compressed, with headers
    shift: float


def first_visit(browser: Browser, address: str, screen: ViewportSize) -> Visit:
    with browser.new_context(viewport=screen) as context:
        page = context.new_page()
        page.add_init_script(WATCH_SHIFTS)
        received: list[int] = []
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
        network.on(
            "Network.webSocketFrameReceived", lambda event: received.append(len(event["response"]["payloadData"]))
        )
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_4G)
        page.goto(address, wait_until="networkidle")
        page.click("[data-do=start]")
        page.wait_for_selector("[data-phase=playing]")
        until_dealt = sum(received)
        page.wait_for_timeout(SETTLE_MS)
        return Visit(until_dealt, page.evaluate("window.shifted"))
