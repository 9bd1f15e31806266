"""axe-core, run on a page as it stands."""

from functools import cache
from importlib.resources import files

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
SETTLED = """async () => { await Promise.allSettled(document.getAnimations()
    .filter((animation) => animation.playState === "running" && animation.effect.getTiming().iterations !== Infinity)
    .map((animation) => animation.finished)) }"""


@cache
def _axe_source():
    return files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")


def violations(page, only=None, within="html"):
    """One line for each element that breaks a rule; `only` names the rules to try, and `within` the part to look at."""
    # Evaluated, not added as a script, so that the page keeps its real Content-Security-Policy.
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(f"() => {{ {_axe_source()} }}")
    page.evaluate(SETTLED)
    rules = {"type": "rule", "values": only} if only else {"type": "tag", "values": RULES}
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    found = page.evaluate("async (asked) => (await axe.run(...asked)).violations", [within, options])
    return [f"{rule['id']} at {node['target']}: {node['failureSummary']}" for rule in found for node in rule["nodes"]]


def assert_accessible(page):
    """In both themes. They differ only in colour, so the second run checks only that."""
    was_dark = page.evaluate("() => matchMedia('(prefers-color-scheme: dark)').matches")
    found = violations(page)
    page.emulate_media(color_scheme="light" if was_dark else "dark")
    found += violations(page, only=["color-contrast", "link-in-text-block"])
    page.emulate_media(color_scheme="dark" if was_dark else "light")
    assert not found, "\n".join([page.url, *found])
