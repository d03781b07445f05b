"""What a real browser sends for other sites' pages, and for the service's own page under other names."""

import pytest

POST = """url => fetch(url, {method: "POST", mode: "no-cors", body: '{"players": ["Ann", "Bob"]}'}).then(() => {})"""
OWN_POST = """import("/web/js/api.js").then(api => api.request("POST", "people", {json: {name: "Ann"}}))"""
SIGN_IN = """import("/web/js/account.js").then(account => account.asPerson("Ann", () => account.me().id))"""
# As a form would, and as a script would that names the service's own page.
WITH_COOKIE = """url => Promise.allSettled([
  fetch(`${url}v1/me/sign-in-links`, {method: "POST", mode: "no-cors", credentials: "include"}),
  fetch(`${url}v1/me`, {method: "DELETE", credentials: "include", headers: {Authorization: `Session ${url}`}}),
  fetch(`${url}v1/me`, {credentials: "include"}),
]).then(all => all.map(each => each.value?.ok ?? false))"""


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


@pytest.mark.slow
def test_another_site_cannot_use_the_cookie_even_on_the_same_host(page, running):
    """Cookies know no ports, so the browser does send it for the other port's page."""
    page.goto(own := f"http://den.local:{running.port}/")
    person = page.evaluate(SIGN_IN)
    sent = []
    page.on("request", lambda request: sent.append(request))
    for other in ("http://den.local:3000/", "http://other.local:3000/"):
        page.route(other, lambda route: route.fulfill(body="Another site", content_type="text/html"))
        page.goto(other)
        sent.clear()  # the service's own page was still loading its lists
        assert page.evaluate(WITH_COOKIE, own) == [False] * 3
        assert {"POST", "GET"} <= {request.method for request in sent}
        assert {answer.status for request in sent if (answer := request.response())} <= {401, 403}
    page.evaluate("url => location.assign(url)", own)
    page.wait_for_function("id => localStorage.getItem('wight.person')?.includes(id)", arg=person)
    page.get_by_role("heading", name="You are Ann").wait_for()
