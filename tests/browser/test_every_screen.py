"""Every screen is legible and wholly translated. With `SCREENSHOTS=FOLDER`, each is also tried on a phone."""

import os
from pathlib import Path

import pytest

from tests.browser.games import of_type
from tests.browser.legibility import AXE, faint_controls, faults
from tests.browser.screens import SCREENS, TYPED, Sight, settled
from tests.browser.visitor import PHONE
from tests.browser.wording import cut_off, names_in, untranslated
from tests.harness import pseudo
from wight import LANGUAGES

pytestmark = [pytest.mark.browser, pytest.mark.slow]
each_screen = pytest.mark.parametrize("show", SCREENS, ids=lambda show: show.__name__)
FOLDER = os.environ.get("SCREENSHOTS")


def sights(screen, language):
    """The screen's own steps are in English. The page is switched for each look."""
    for number, each in enumerate(screen, 1):
        sight = each if isinstance(each, Sight) else Sight(each)
        sight.visitor.speak(language)
        if sight.bring_up:
            sight.bring_up()
        sight.visitor.wait_for_answers()
        yield sight.name or str(number), sight
        if not sight.stays_switched:
            sight.visitor.speak("en")


@pytest.mark.pseudo
@each_screen
def test_a_screen_is_legible_and_has_no_sentence_that_missed_the_catalogue(games, visit, show):
    names, found = names_in(games.get("components")) + TYPED, []
    for name, sight in sights(show(games, visit), pseudo.CODE):
        page = sight.visitor.page
        found += [f"{name}, {fault}" for fault in untranslated(page, names)]
        if AXE.exists():
            found += [f"{name}, {fault}" for fault in faults(page, sight.within)]
    assert not found, "\n".join(found)
    if not AXE.exists():
        pytest.skip("translated, but legibility was not checked, since axe-core is not installed: make node-tools")


@pytest.mark.skipif(not FOLDER, reason="for translators: set SCREENSHOTS to a folder")
@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: f"in_{language}")
@each_screen
def test_nothing_is_cut_off_on_a_phone(games, visit, show, language):
    found = []
    for name, sight in sights(show(games, lambda address="", screen=None: visit(address, PHONE)), language):
        page, stem = sight.visitor.page, f"{language}-{show.__name__}-{name}"
        found += [f"{name}, {fault}" for fault in cut_off(page)]
        page.screenshot(path=Path(FOLDER, f"{stem}.png"))
        page.screenshot(path=Path(FOLDER, "whole", f"{stem}.png"), full_page=True)
    assert not found, "\n".join(found)


@pytest.mark.pseudo
def test_the_checks_find_a_blank_button_a_missed_sentence_and_a_clipped_word(games, visit):
    game, _ = games.at("worked-example", of_type("dividend"))
    host = settled(visit(game.link()))
    host.speak(pseudo.CODE)
    host.wait_for_answers()
    page = host.page
    page.evaluate("document.styleSheets[0].insertRule('.primary:hover { background: var(--sunken) !important }')")
    assert {fault.split(",")[0] for fault in faint_controls(page)} == {"hovered"}
    host.turn.locator(".primary").evaluate("each => { each.title = 'Forgotten'; each.append('W'.repeat(200)); }")
    names = names_in(games.get("components")) + TYPED
    assert untranslated(page, names) == [f"not in the catalogue: {text}" for text in ("W" * 200, "Forgotten")]
    assert f"cut off: {'W' * 200}" in cut_off(page)
