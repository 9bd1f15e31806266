"""The machine's own Chromium, under Playwright."""

import shutil

from playwright.sync_api import Browser, Playwright

from tests.support.stack.processes import MissingProgramError

# The headless shell comes first: it opens a page for a fraction of the CPU.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def launch_chromium(playwright: Playwright) -> Browser:
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        raise MissingProgramError("chromium is not installed")
    return playwright.chromium.launch(executable_path=path, args=_QUIET)
