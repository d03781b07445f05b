"""Firefox and WebKit, driven by Selenium. Playwright drives only its own builds of them, and not a system's."""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.harness.processes import Process, eventually

WIDTH, HEIGHT = 1280, 900
WATCH_FOR_ERRORS = """
window.errors = [];
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(type, (event) => errors.push(`${type}: ${event.message ?? event.reason ?? event.blockedURI}`));
}"""


def _program(name, advice):
    folders = [str(Path(sys.prefix, "geckodriver", "bin")), *os.get_exec_path()]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"no {name}: {advice}")


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox", "install Firefox")
    driver = _program("geckodriver", "run `make browser-tools`")
    options.add_argument("--headless")
    # The test's server has a number, so Firefox needs no names, and cannot call its makers' services.
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.type", 0)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    service = webdriver.FirefoxService(driver, log_output=str(folder / "driver.log"))
    with webdriver.Firefox(options, service) as browser:
        yield browser


class Display(Process):
    """An X server with no screen, since WebKitGTK has no headless mode. It prints the number that it found free."""

    def __init__(self, log):
        xvfb = _program("Xvfb", "install xvfb")
        super().__init__([xvfb, "-displayfd", 1, "-nolisten", "tcp", "-screen", 0, f"{WIDTH}x{HEIGHT}x24"], log)

    def ready(self):
        return next((f":{line}" for line in self.output.splitlines() if line.isdigit()), None)


@contextmanager
def webkit(folder):
    driver = _program("WebKitWebDriver", "install webkit2gtk-driver")
    with Display(folder / "display.log") as display:
        # There is no graphics card, and imitating one costs more than all the rest.
        env = os.environ | {"DISPLAY": display.ready(), "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(driver, log_output=str(folder / "driver.log"), env=env)
        with webdriver.WebKitGTK(service=service) as browser:
            yield browser


class Player:
    """A person at the page. Elements are named by CSS selectors, and waited for."""

    def __init__(self, browser, url):
        self.browser = browser
        browser.set_window_size(WIDTH, HEIGHT)
        browser.get(url)
        browser.execute_script(WATCH_FOR_ERRORS)

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return eventually(lambda: self.all(selector), selector)[0]

    def click(self, selector):
        eventually(lambda: self.find(selector).click() or True, selector, ignoring=StaleElementReferenceException)

    def press_control(self, key):
        webdriver.ActionChains(self.browser).key_down(Keys.CONTROL).send_keys(key).key_up(Keys.CONTROL).perform()

    @contextmanager
    def moving(self):
        before = self.find("main.table").get_dom_attribute("data-version")
        yield
        self.find(f"main.table[aria-busy=false]:not([data-version='{before}']) .map[aria-busy=false]")

    def reload(self):
        assert self.errors() == []
        self.browser.refresh()
        self.browser.execute_script(WATCH_FOR_ERRORS)

    def errors(self):
        return self.browser.execute_script("return errors")
