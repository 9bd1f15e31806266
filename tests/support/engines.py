"""Firefox and WebKit, under Selenium. WebKitGTK has Safari's layout and JavaScript, but nothing of iOS around them."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from games.engine.moves import piles_of
from tests.support.stack.processes import MissingProgramError, find_program, wait_until

PATIENCE_SECONDS = 60
DOUBLE_TAP_SECONDS = 0.4
# Firefox must call nobody, and its scrollbars must take no room, as on a phone.
FIREFOX_PREFERENCES = {
    "ui.useOverlayScrollbars": 1,
    "ui.prefersReducedMotion": 1,
    "network.trr.mode": 5,
    "network.dns.disablePrefetch": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "browser.region.network.url": "",
    **dict.fromkeys(
        [
            "app.normandy.enabled",
            "app.update.enabled",
            "datareporting.policy.dataSubmissionEnabled",
            "dom.push.connection.enabled",
            "extensions.systemAddon.update.enabled",
            "extensions.update.enabled",
            "media.gmp-manager.updateEnabled",
            "network.captive-portal-service.enabled",
            "network.connectivity-service.enabled",
        ],
        False,
    ),
}


class Engine:
    def __init__(self, driver, pointer):
        self.driver, self._pointer, self._last_tapped = driver, pointer, None

    def run(self, expression):
        """Its value, or that of its promise."""
        return self.driver.execute_script(f"return {expression}")

    def until(self, expression):
        return wait_until(lambda: self.run(expression), expression, PATIENCE_SECONDS)

    def shown(self, selector):
        """Waits for it, and gives its text."""
        element = self.until(f"[...document.querySelectorAll(`{selector}`)].find((it) => it.offsetHeight)")
        return element.get_property("innerText")

    def resize(self, width, height):
        if self.driver.name == "firefox":  # its window is never narrower than 500
            size = {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=size)
        else:
            self.driver.set_window_size(width, height + self.run("outerHeight - innerHeight"))
        self.until(f"innerWidth === {width} && innerHeight === {height}")

    def gesture(self, *selectors):
        """One selector is a tap, and two are a drag."""
        self.shown(selectors[0])
        first, *others = (self.driver.find_element("css selector", selector) for selector in selectors)
        if not others and selectors[0] == self._last_tapped:
            time.sleep(DOUBLE_TAP_SECONDS)
        self._last_tapped = selectors[-1]
        actions = ActionBuilder(self.driver, mouse=PointerInput(self._pointer, self._pointer), duration=0)
        actions.pointer_action.move_to(first).pointer_down()
        for other in others:
            actions.pointer_action.move_to(other)
        actions.pointer_action.pointer_up()
        actions.perform()

    def press(self, button):
        time.sleep(DOUBLE_TAP_SECONDS)
        self.gesture(button)
        time.sleep(DOUBLE_TAP_SECONDS)

    def move(self, move):
        """A card goes up by a tap, and onto another by a drag."""
        source, target = (f"[data-pile={pile}]" for pile in piles_of(move))
        self.gesture(*([source] if "-f" in move else [source, target]))


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = find_program("firefox-esr"), True
    options.add_argument("-headless")
    options.preferences.update(FIREFOX_PREFERENCES)
    env = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1", "HOME": str(folder)}
    with webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver"), env=env)) as driver:
        yield Engine(driver, "touch")


@contextmanager
def webkit(folder):
    options = webdriver.WebKitGTKOptions()
    if not (browsers := list(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))):
        raise MissingProgramError("WebKitGTK's MiniBrowser is not installed")
    options.binary_location = str(browsers[0])
    options.add_argument("--automation")
    (folder / "gtk-3.0").mkdir()
    # Or the toolbar would keep the window wider than a phone.
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; border-width: 0; }")
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations = false\n")
    with _screen() as display:
        env = os.environ | {"XDG_CONFIG_HOME": str(folder), "HOME": str(folder), "DISPLAY": display}
        service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield Engine(driver, "mouse")


@contextmanager
def _screen():
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
