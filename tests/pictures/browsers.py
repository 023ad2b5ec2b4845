"""Chromium and Firefox behind the same few calls. Playwright cannot drive Debian's Firefox, so Marionette does."""

import math
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from helpers import missing
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright

DESKTOP, PHONE = (1280, 800), (390, 760)
DOUBLE_CLICK_PIXELS, DOUBLE_CLICK_SECONDS = 30, 0.5


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"there is no {names[0]} on the PATH")


class Browser:
    _last_point, _last_time = (0, 0), 0

    def open(self, tree, address="", screen=DESKTOP, dark=False):
        """Each page has a name of its own, or going to it might only change the address."""
        path = Path(f"page{len(list(Path().glob('*.html')))}.html").resolve()
        tree.write(path)
        self.visit(path.as_uri() + address, screen, dark)

    def each(self, selector, value="one.textContent"):
        return self.evaluate(f"[...document.querySelectorAll({selector!r})].map((one) => {value})")

    def boxes(self, selector):
        return self.each(selector, "one.getBoundingClientRect().toJSON()")

    def focused(self):
        return self.evaluate("document.activeElement.id || document.activeElement.textContent")

    def middle_of(self, selector, words=""):
        """Scroll to the first that starts with the words, and return its middle."""
        return self.evaluate(f"""(() => {{
            const all = [...document.querySelectorAll({selector!r})];
            const one = all.find((other) => other.textContent.trim().startsWith({words!r}));
            one.scrollIntoView({{ block: "nearest" }});
            const box = one.getBoundingClientRect();
            return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
        }})()""")

    def click(self, selector, words=""):
        """Whatever covers it gets the click. Near the last click, it waits, so that the two are no double-click."""
        point = self.middle_of(selector, words)
        if math.dist(point, self._last_point) < DOUBLE_CLICK_PIXELS:
            time.sleep(max(0, self._last_time + DOUBLE_CLICK_SECONDS - time.monotonic()))
        self.tap(*point)
        self._last_point, self._last_time = point, time.monotonic()

    def wait_for(self, condition):
        for _ in range(200):
            if self.evaluate(condition):
                return
            time.sleep(0.05)
        raise AssertionError(condition)


class Chromium(Browser):
    def __init__(self, browser):
        self._browser, self._page, self._is_phone, self.trouble = browser, None, False, []

    def visit(self, address, screen, dark):
        if self._page:
            self._page.close()
        self._is_phone, self.trouble = screen[0] <= PHONE[0], []
        self._page = page = self._browser.new_page(
            viewport={"width": screen[0], "height": screen[1]},
            color_scheme="dark" if dark else "light",
            has_touch=self._is_phone,
            is_mobile=self._is_phone,
        )
        page.on("console", lambda message: self.trouble.append(message.text))
        page.on("pageerror", lambda error: self.trouble.append(error))
        page.on("request", lambda request: address.startswith(request.url) or self.trouble.append(request.url))
        page.goto(address)

    def evaluate(self, expression):
        assert self.trouble == []
        return self._page.evaluate(expression)

    def tap(self, x, y):
        (self._page.touchscreen.tap if self._is_phone else self._page.mouse.click)(x, y)

    def double_click(self, x, y):
        self._page.mouse.dblclick(x, y)

    def drag(self, start, end):
        self._page.mouse.move(*start)
        self._page.mouse.down()
        self._page.mouse.move(*end)
        self._page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self._page.keyboard.press(key)

    def type(self, text):
        self._page.keyboard.type(text)


class Firefox(Browser):
    """Its window is never under 500 pixels wide."""

    def __init__(self, driver):
        self._driver = driver

    def visit(self, address, screen, dark):
        self._driver.set_pref("layout.css.prefers-color-scheme.content-override", int(not dark))
        self._driver.set_window_rect(width=screen[0], height=screen[1] + 85)  # its toolbars
        self._driver.navigate(address)
        self.wait_for(f"location.href === {address!r} && document.readyState === 'complete'")

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}", sandbox=None)

    def _mouse(self):
        return self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def tap(self, x, y):
        self._mouse().pointer_move(x, y, duration=0).click().perform()

    def double_click(self, x, y):
        self._mouse().pointer_move(x, y, duration=0).click().click().perform()

    def drag(self, start, end):
        self._mouse().pointer_move(*start).pointer_down().pointer_move(*end).pointer_up().perform()

    def press(self, *keys):
        self.type(getattr(Keys, key.upper().replace("ARROW", "ARROW_"), key) for key in keys)

    def type(self, text):
        self._driver.actions.sequence("key", "keyboard").send_keys(list(text)).perform()


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield Chromium(playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"]))


@contextmanager
def firefox():
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote"]
    command += ["--remote-allow-system-access", "--profile"]  # the first is for setting the colour scheme
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text('user_pref("marionette.port", 0);')
        port = Path(profile, "MarionetteActivePort")
        process = subprocess.Popen([*command, profile], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            deadline = time.monotonic() + 120
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            driver = Marionette(port=int(port.read_text()))
            driver.start_session()
            yield Firefox(driver)
            driver.delete_session()
        finally:
            process.terminate()
            process.wait()
