import shutil

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.games import Games
from tests.browser.visitor import DESKTOP, PATIENCE, Visitor

NAMES = ("chromium", "chromium-browser", "google-chrome")
# Chromium loads its address bar's pop-ups and a spare renderer for each visitor, which costs as much as the page does.
UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess"
# Our list replaces Playwright's, so it repeats those that lose early clicks or call other servers.
DISTURBING = "PaintHolding,AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"


@pytest.fixture(scope="session", autouse=True)
def chromium():
    """Comes before every other fixture, so that no server is started for tests that will be skipped."""
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip(f"the web page is not tested: there is no browser on PATH ({', '.join(NAMES)})")
    return path


@pytest.fixture(scope="package")
def browser(chromium):
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[f"--disable-features={UNUSED},{DISTURBING}"])


@pytest.fixture
def games(server_url):
    with httpx.Client(base_url=f"{server_url}/v1", trust_env=False, timeout=PATIENCE / 1000) as client:
        yield Games(client)


@pytest.fixture
def visit(browser, server_url):
    """Opens an address in a browser of its own. The test fails if that browser logs an error nobody expected."""
    visitors = []

    def open_(address="", screen=DESKTOP):
        visitors.append(Visitor(browser, screen))
        visitors[-1].page.goto(address if address.startswith("http") else f"{server_url}/{address}")
        return visitors[-1]

    yield open_
    errors = [error for visitor in visitors for error in visitor.unexpected_errors()]
    for visitor in visitors:
        visitor.page.context.close()
    assert errors == []
