"""Prints the play page's weight, its layout shift, and the time from a card move's input to paint on a slowed CPU.

python -m benchmarks.browser [--rounds 2] [--one-tap]
"""

import argparse
import signal
import sys

from playwright.sync_api import sync_playwright

from benchmarks.browser.loading import SCREENS, first_visit
from benchmarks.browser.responding import SLOWDOWN, Tap, bare_button_taps, game_taps, slow_phone
from benchmarks.solvers.figures import percentile
from games.engine.catalog import GAMES
from tests.support.stack import Site
from tests.support.stack.chromium import launch_chromium

MOST_KILOBYTES = 80
MOST_MS = 50


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, choices=range(1, 21), default=1, metavar="N", help="wins of each game")
    parser.add_argument("--one-tap", action="store_true", help="move by one tap or a drag, not by two taps")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the site is taken down
    with Site() as site, sync_playwright() as playwright:
        url, browser = site.serve().url, launch_chromium(playwright)
        pages = [(language, game) for language in ("en", "da") for game in GAMES]
        visits = [
            first_visit(browser, f"{url}/{language}/{game}/", SCREENS[number % len(SCREENS)])
            for number, (language, game) in enumerate(pages)
        ]
        taps = []
        for game in [*GAMES] * options.rounds:
            with slow_phone(browser) as phone:
                taps += game_taps(phone, site, url, game, options.one_tap)
        with slow_phone(browser) as phone:
            baseline = bare_button_taps(phone, len(taps) // 8)

    moves = [tap for tap in taps if tap.moves_card]
    kilobytes, shift = max(visit.bytes for visit in visits) / 1000, max(visit.shift for visit in visits)
    rows = [
        ("first visit", f"under {MOST_KILOBYTES} KB", f"{kilobytes:.1f} KB at most", kilobytes < MOST_KILOBYTES),
        ("layout shift", "none", f"{shift:.4f} at most", shift == 0),
        (
            f"card moves, input to paint, CPU slowed {SLOWDOWN} times",
            f"under {MOST_MS} ms at the 95th percentile",
            f"{_spread(moves)}; a bare button: {_spread(baseline)}",
            percentile([tap.ms for tap in moves], 0.95) < MOST_MS,
        ),
    ]
    print("| | goal | measured | |\n|---|---|---|---|")
    for name, goal, measured, met in rows:
        print(f"| {name} | {goal} | {measured} | {'met' if met else 'MISSED'} |")
    for tap in moves:
        if tap.ms >= MOST_MS:
            print(f"{tap.ms:.0f} ms: {tap.place}, {tap.selector}")
    return not all(met for *_cells, met in rows)


def _spread(taps: list[Tap]) -> str:
    delays = [tap.ms for tap in taps]
    median, worst, slow = percentile(delays, 0.5), percentile(delays, 0.95), sum(ms >= MOST_MS for ms in delays)
    return f"median {median:.0f} ms, 95th {worst:.0f} ms, {slow} of {len(delays):,} taps over"


if __name__ == "__main__":
    sys.exit(main())
