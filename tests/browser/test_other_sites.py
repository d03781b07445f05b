"""What a real browser sends for other sites' pages, and for the service's own page under other names."""

import pytest

POST = """url => fetch(url, {method: "POST", mode: "no-cors", body: '{"players": ["Ann", "Bob"]}'}).then(() => {})"""
OWN_POST = """import("/web/js/api.js").then(api => api.request("POST", "people", {json: {name: "Ann"}}))"""


@pytest.fixture
def page(browser, chromium):
    """Every name leads to this machine."""
    with browser.browser_type.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * 127.0.0.1"]) as own:
        yield own.new_page(bypass_csp=True)


@pytest.mark.slow
def test_only_the_services_own_page_changes_anything(page, running):
    assert page.goto(f"http://other.example:{running.port}/v1/games").json()["code"] == "foreign_host"
    page.goto(f"http://den.local:{running.port}/")
    assert page.evaluate(OWN_POST)["name"] == "Ann"
    page.goto(f"http://localhost:{running.port}/")
    for name in ("127.0.0.1", "den.local"):
        with page.expect_response(url := f"http://{name}:{running.port}/v1/games") as answer:
            page.evaluate(POST, url)
        assert answer.value.status == 403
