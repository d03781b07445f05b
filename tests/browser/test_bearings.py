"""Knowing where you are: the game's name, who is who, messages, questions, and the language."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE
from tests.browser.wording import cut_off
from tests.harness import pseudo

pytestmark = [pytest.mark.browser, pytest.mark.slow]
DRAWN = "(all, part) => all.map(each => getComputedStyle(each, part).content.split(' / ')[0].replaceAll('\"', ''))"


def test_four_like_names_are_told_apart_on_a_phone_and_a_seats_changes_show_everywhere(games, visit):
    game = games.new("Alexander", "Alexandra", "Alexandre", "Alexandru", name="Friday night")
    her = visit(game.link("Alexandra"), PHONE)
    expect(her.page.locator(".bar")).to_contain_text("Friday night")
    expect(her.page).to_have_title("Opening auction · Friday night · 1860")
    columns = her.panel.locator("th.player")
    assert columns.locator("bdi").evaluate_all(DRAWN, "::after") == ["Al…der", "Al…dra", "Al…dre", "Al…dru"]
    assert columns.evaluate_all(DRAWN, "::before") == ["", "you", "", ""]
    expect(her.panel.locator("th[data-yours]")).to_have_text("Alexandra")
    assert her.page.locator(".players .numbered").evaluate_all(DRAWN, "::before") == ["1", "2", "3", "4"]
    assert cut_off(her.page) == []

    # No move comes between these, so each must end the page's wait by itself.
    cards = her.page.locator(".players > li")
    game.change_seat(0, {"display_name": "Sandy"})
    expect(her.heading).to_contain_text("Waiting for Sandy")
    game.change_seat(3, {"bot": "greedy"})
    expect(cards.nth(3).locator(".tag")).to_have_text("bot", timeout=15_000)
    game.change({"name": None})
    expect(her.page).to_have_title(re.compile("Sandy, Alexandra, Alexandre, Alexandru"))
    her.page.get_by_role("link", name="all games").tap()
    listed = her.page.get_by_role("region", name="Your games")
    expect(listed).to_contain_text("Sandy, Alexandra, Alexandre, Alexandrubot")
    expect(listed).to_contain_text("Waiting for Sandy")


def test_a_refusal_stands_by_its_control_and_a_question_is_the_pages_own(games, visit):
    game = games.new("Ann", "Bob")
    host = visit(game.link())
    host.tolerate("422")
    seat = host.open_tab("Seats").get_by_role("group").first
    seat.get_by_label("Name shown").fill("A" * 200)
    seat.get_by_role("button", name="Rename").click()
    alert = host.page.get_by_role("alert")
    expect(host.panel.get_by_role("alert")).to_contain_text("That name will not do.")
    expect(alert).to_be_in_viewport(ratio=1)
    above = seat.bounding_box()
    assert 0 < alert.bounding_box()["y"] - above["y"] - above["height"] < 30

    amount = host.turn.locator("input[name=amount]")
    amount.fill("3")
    amount.press("Enter")
    assert re.fullmatch(r"Enter a whole number from 5 to \d+\.", amount.evaluate("each => each.validationMessage"))
    amount.fill("10")
    host.press(host.button("Bid", exact=True))

    host.agrees, question = None, host.page.get_by_role("alertdialog")
    end = host.open_tab("Game").get_by_role("button", name="End with these scores")
    end.click()
    expect(question.get_by_role("button", name="Cancel")).to_be_focused()
    host.page.keyboard.press("Escape")
    expect(end).to_be_focused()
    end.click()
    with host.moving():
        game.play({"type": "bid", "amount": 15})
    question.get_by_role("button", name="End the game").click()
    expect(alert).to_contain_text("Someone moved first, so nothing was done.")
    assert game.read()["status"] == "active"


@pytest.mark.pseudo
def test_the_page_speaks_the_browsers_language_until_another_is_chosen_and_names_stay_text(games, visit):
    names = ["{0}", "%s", "<b>", "{player}"]
    game = games.new(*names)
    game.play({"type": "pass"})
    visitor = visit(game.link("%s"), DESKTOP | {"locale": pseudo.CODE})
    expect(visitor.heading).to_contain_text(pseudo.accented("Your turn, {player}").format(player="%s"))
    expect(visitor.page.locator("html")).to_have_attribute("lang", pseudo.CODE)
    expect(visitor.page.locator(".players bdi")).to_have_text(names)
    expect(visitor.page.locator(".log")).to_contain_text("⟦{0} ")

    visitor.turn.locator("input[name=amount]").fill("35")
    visitor.speak("en")
    expect(visitor.log).to_contain_text("{0} passes")
    expect(visitor.turn.locator("input[name=amount]")).to_have_value("35")
    game.play({"type": "pass"})
    expect(visitor.heading).to_contain_text("Waiting for <b>")
    visitor.page.reload()
    expect(visitor.heading).to_contain_text("Waiting for <b>")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "en-GB")
    expect(visitor.page.locator("body")).not_to_contain_text("⟦")


def test_a_train_keeps_its_colour_when_another_stands_idle(games, visit):
    def has_first_train_idle(state, command):
        if command["type"] != "run_routes" or len(command["routes"]) != 1:
            return False
        return command["routes"][0]["train"] in set(owned := trains_of(state)) - {*owned[:1]}

    def trains_of(state):
        return state["corporations"][state["to_act"]["corporation"]]["trains"]

    game, command = games.at("random-0022", has_first_train_idle)
    place = trains_of(game.read()["state"]).index(train := command["routes"][0]["train"])
    host = visit(game.link())
    host.button("Draw routes").click()
    sample = host.turn.locator(".pick", has_text=train).first.locator(".route")
    expect(sample).to_have_attribute("data-route", str(place))
    with host.moving():
        game.play(command)
    expect(host.page.locator(".map .route").first).to_have_attribute("data-route", str(place))
