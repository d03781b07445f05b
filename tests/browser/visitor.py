"""A person at the page."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.harness.processes import eventually

PATIENCE = 60_000
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
# Answers the page's questions as `Visitor.agrees` says.
ANSWERING = """new MutationObserver(async () => {
    const dialog = document.querySelector("dialog.question:not([data-seen])");
    if (!dialog) return;
    dialog.dataset.seen = "";
    const agrees = await window.answerQuestion(dialog.innerText);
    if (agrees !== null) dialog.querySelector(`[value=${agrees ? "yes" : "no"}]`).click();
}).observe(document, { childList: true, subtree: true })"""


class Visitor:
    """`agrees` is their answer to the page's questions. With None, a question stays open."""

    def __init__(self, browser, screen):
        self.page = browser.new_context(**screen).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.errors, self.expected = [], []
        self.questions, self.agrees = [], True
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self._asked = set()
        self.page.on("request", lambda request: re.search("wait=[1-9]", request.url) or self._asked.add(request))
        for end in ("requestfinished", "requestfailed"):
            self.page.on(end, lambda request: self._asked.discard(request))
        self.page.on("dialog", self._native)
        self.page.expose_function("answerQuestion", self._answer)
        self.page.add_init_script(ANSWERING)
        self.turn, self.heading = self.page.locator(".turn"), self.page.locator("#turn-heading")
        self.log, self.panel = self.page.get_by_role("region", name="Log"), self.page.get_by_role("tabpanel")

    def _answer(self, question):
        self.questions.append(question)
        return self.agrees

    def _native(self, dialog):
        self.errors.append(f"a script opened a dialog: {dialog.message}")
        dialog.dismiss()

    def tolerate(self, *fragments):
        """The browser itself logs each refused or failed request."""
        self.expected += fragments

    def unexpected_errors(self):
        return [error for error in self.errors if not any(fragment in error for fragment in self.expected)]

    @property
    def game_id(self):
        return parse_qs(urlsplit(self.page.url).fragment)["game"][0]

    @property
    def version(self):
        return int(self.page.locator("main.table").get_attribute("data-version"))

    def button(self, name, exact=False):
        return self.page.get_by_role("button", name=name, exact=exact)

    def name_players(self, *names):
        for number, name in enumerate(names, 1):
            self.page.get_by_label(f"Name of player {number}").fill(name)

    def company(self, id_):
        return self.turn.get_by_role("group", name=id_, exact=True)

    def on_map(self, place):
        return self.page.locator(f".map .target[data-place='{place}']")

    def speak(self, language):
        """Switches the page to a language, even from behind a dialog. What was on show stays."""
        tag = "en-GB" if language == "en" else language
        if self.page.locator("html").get_attribute("lang") == tag:
            return
        self.page.locator(".languages select").evaluate(
            "(list, code) => { list.value = code; list.dispatchEvent(new Event('change')); }", language
        )
        expect(self.page.locator("html")).to_have_attribute("lang", tag)
        expect(self.page.locator("main[aria-busy=true]")).to_have_count(0)

    def wait_for_answers(self):
        """Until nothing is being fetched or worked out. Long polls do not count."""
        working = self.page.locator(":is(.turn .body, [role=tabpanel]) :is(p, strong, label):text('…')")
        self.wait_until(lambda: not (self._asked or working.count() or self._asked), "the server's answers")

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.panel

    @contextmanager
    def moving(self):
        """Waits, at the end of the block, until the page shows another version and is ready for more."""
        before = self.version
        yield
        expect(self.page.locator(f"main.table[aria-busy=false]:not([data-version='{before}'])")).to_be_attached()

    def wait_until(self, check, what):
        """Like `eventually`, but keeps talking to the browser, whose events are only delivered meanwhile."""
        eventually(lambda: self.page.evaluate("true") and check(), what)

    def press(self, control):
        """Clicks a control that makes a move."""
        with self.moving():
            control.click()
