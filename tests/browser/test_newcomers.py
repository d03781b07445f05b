"""Learning to play: the guided game, terms, the rules, and the reasons that the page gives."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.games import before_a_sale_between_presidents, recorded_until, recorded_whole, replayed
from tests.browser.visitor import DESKTOP, PHONE
from tests.engine.commands import PASS, buy, buy_private, buy_train, lay, par, route, run

pytestmark = [pytest.mark.browser, pytest.mark.slow]
GAME = "random-0022"
REASONS = {
    "share_reserved": "reserved",
    "no_train": "makes no run",
    "receivership": "is in receivership",
    "insolvency": "is insolvent",
    "short_runs": "Nationalisation shortens runs",
}


def after_a_guided_auction(games):
    """Ann has IOW and the priority, and Bob has C&N. A person plays Bob, so that nothing moves by itself."""
    game = games.new("Ann", "Bob", metadata={"guided": True})
    for item in (par("IOW", 74), par("C&N", 100), *map(buy_private, ["BHC", "YHC", "CMH", "RPSC"])):
        for command in (PASS, PASS, item):
            game.play(command)
    return game


def guide(visitor):
    return visitor.page.get_by_role("region", name="Guide")


def begin(visitor):
    visitor.button("Learn to play").click()
    expect(guide(visitor)).to_contain_text("worth most at the end wins")
    visitor.button("Begin").click()
    return visitor


def follow_the_guide(visitor, until, titles):
    """Presses only what the guide points at, and adds the titles of its lessons."""
    suggested = visitor.turn.locator("[data-suggested]").last
    while True:
        expect(suggested).to_be_in_viewport()
        title = guide(visitor).get_by_role("heading").inner_text()
        titles += [] if title in [*titles, "Guide"] else [title]
        if until in guide(visitor).inner_text():
            return titles
        if suggested.inner_text() == "Show me":
            suggested.click()
            expect(suggested).to_have_text("Play this move")
            expect(visitor.page.locator(".map .trial")).to_be_visible()
        elif suggested.get_attribute("aria-pressed"):  # on a phone, a token is confirmed
            suggested.click()
        visitor.press(suggested)


def test_the_guide_leads_to_a_dividend_on_a_phone_and_then_lets_go(games, visit):
    learner = begin(visit(screen=PHONE))
    follow_the_guide(learner, "Pick a marked hex", titles := [])
    learner.button("Show me").tap()
    learner.press(learner.button("Play this move"))
    assert follow_the_guide(learner, "your first dividend", titles) == [
        "The auction",
        "Float a corporation",
        "Lay track",
        "Place a token",
        "Buy a train",
        "Run a train",
        "Pay a dividend",
        "You have paid your first dividend",
    ]
    assert [seat["bot"] for seat in games.get(f"games/{learner.game_id}")["seats"]] == [None, "gentle"]
    learner.button("Play on").click()
    learner.page.reload()
    expect(learner.heading).to_contain_text("Your turn")
    expect(guide(learner)).to_have_count(0)


def test_a_learner_who_strays_is_warned_and_is_led_on_after_a_reload(games, visit):
    game = after_a_guided_auction(games)
    learner = visit(game.link("Ann"))
    expect(learner.turn).to_contain_text("Passing leaves IOW unfloated: players hold 2 of the 5 shares")
    learner.press(learner.company("C&N").get_by_role("button", name="Buy IPO"))
    game.play(buy("C&N"))
    expect(learner.heading).to_contain_text("Your turn")
    learner.press(learner.button("Pass", exact=True))
    expect(learner.heading).to_contain_text("Waiting for Bob")
    expect(learner.turn).to_contain_text("IOW has no turn until it floats")
    game.play(buy("IOW"))
    learner.page.reload()
    expect(learner.company("IOW").locator("[data-suggested]")).to_contain_text("Buy IPO")
    learner.page.get_by_text("Why has a corporation no turn").click()
    expect(learner.page.locator(".sheet .why")).to_contain_text("it has no turn")
    learner.turn.get_by_text("Why is a move missing?").click()
    expect(learner.turn).to_contain_text("FYN is in a layer that is not open yet.")
    learner.button("End the guide").click()
    expect(learner.page.locator("[data-suggested]")).to_have_count(0)


def test_the_guides_words_and_a_warnings_explain_themselves_and_lead_on(games, visit):
    learner = visit(after_a_guided_auction(games).link("Ann"))
    meaning = learner.page.get_by_role("dialog")
    source = guide(learner).get_by_role("button", name="corporation", exact=True)
    source.click()
    meaning.get_by_role("button", name="president").click()
    expect(meaning.get_by_role("heading")).to_have_text("President")
    learner.page.keyboard.press("Escape")
    expect(source).to_be_focused()
    learner.company("IOW").get_by_role("button", name="receivership").click()
    expect(meaning).to_contain_text("while nobody holds 2 of its shares")


def test_on_a_laptop_the_guide_leaves_tiles_and_dividends_in_sight_and_rings_no_chance_tile(games, visit):
    game = after_a_guided_auction(games)
    for command in (*[buy("IOW"), PASS] * 3, PASS):
        game.play(command)
    learner = visit(game.link("Ann"))
    learner.page.set_viewport_size({"width": 1366, "height": 720})
    learner.page.reload()
    expect(learner.turn.locator(".tiles")).to_be_in_viewport(ratio=1)
    expect(learner.turn.locator("[data-suggested]")).to_have_text(["Show me"])
    learner.page.locator(".map .viewport").click()
    expect(learner.turn.get_by_role("alert")).to_contain_text("only on a marked hex")
    learner.on_map("J4").click()
    expect(learner.turn.get_by_role("alert")).to_have_count(0)
    first_turn = (lay("J4", "57", 2), PASS, buy_train("2+1"), PASS)
    for command in (*first_turn, *[PASS] * 4, run(route("2+1", "I3-0 J4-0"))):
        game.play(command)
    expect(learner.turn).to_contain_text("If paid out")
    expect(learner.turn.get_by_role("row").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("by", ["mouse and keys", "touch"])
def test_a_term_explains_itself_where_it_stands(games, visit, by):
    game, _ = games.at("worked-example", lambda state, _: state["to_act"]["step"] == "trade")
    host = visit(game.link(), PHONE if by == "touch" else DESKTOP)
    term, meaning = host.button("Par", exact=True), host.page.get_by_role("dialog")
    (term.tap if by == "touch" else term.click)()
    expect(meaning).to_contain_text("The share price that you choose")
    expect(meaning).to_be_in_viewport(ratio=1)
    if by == "touch":
        meaning.get_by_role("button", name="Close").tap()
    else:
        host.page.keyboard.press("Escape")
        expect(term).to_be_focused()
        host.page.keyboard.press("Enter")
        host.page.keyboard.press("ArrowRight")
        expect(meaning.get_by_role("heading")).to_have_text("Treasury")
        host.page.keyboard.press("Escape")
    expect(meaning).to_have_count(0)


def test_the_rules_are_those_of_the_game_and_opponents_go_by_strength(games, visit):
    visitor = visit()
    opponent = visitor.page.get_by_label("Who is player 2")
    expect(opponent).to_have_value("bot:greedy")
    strengths = [text.partition(":")[0] for text in opponent.get_by_role("option").all_inner_texts()]
    assert strengths[2:] == ["Very easy", "Easy", "Medium", "Hard", "Hardest"]
    visitor.page.get_by_role("link", name="Read the rules").click()
    visitor.button("The end").click()
    expect(visitor.page.get_by_text("more than £10,000")).to_be_in_viewport()
    game = games.new("Ann", "Bob", house_rules={"bank": 4000})
    visitor.page.goto(visitor.page.url.replace("#rules", game.link("Ann")))
    expect(visitor.open_tab("Rules")).to_contain_text("more than £4,000")


def test_rust_explains_itself_once(games, visit):
    file, command = recorded_until(GAME, lambda state, command: command.get("train") == "4+2")
    game = games.imported(file)
    host = visit(game.link())
    news = host.page.get_by_role("region", name="What has just happened")
    expect(host.turn).to_contain_text("to buy trains")
    expect(news).to_have_count(0)
    game.play(command)
    expect(news).to_contain_text("starts phase 4")
    host.button("Got it").click()
    expect(news).to_contain_text("2+1 trains")
    expect(news).to_contain_text("leave the game at once")
    host.button("Got it").click()
    host.page.reload()
    expect(host.heading).to_be_visible()
    expect(host.page.get_by_role("heading", name="Rust")).to_have_count(0)


def first_positions(file):
    """For each code, the file up to where it is first given: for a missing move, or about the corporation to act."""
    game, found = file.start(), {}
    for cut, command in enumerate(file.commands):
        for each in game.explanations():
            if each["refused"] or (game.round["kind"] == "operating" and each["corporation"] == game.corporation):
                found.setdefault(each["code"], replace(file, commands=file.commands[:cut]))
        game.play(command)
    return found


def test_the_turn_panel_says_why(games, visit):
    visitor, positions = visit(), first_positions(recorded_whole("random-0002"))
    for code, words in REASONS.items():
        visitor.page.goto(visitor.page.url.partition("#")[0] + games.imported(positions[code]).link())
        expect(visitor.turn.locator(f"[data-code={code}]", has_text=words).first).to_be_visible()
    expect(visitor.open_tab("Forecast")).to_contain_text("It assumes that every corporation")


def test_the_seller_of_a_train_sees_what_they_have_and_the_buyer_hears_no(games, visit):
    file, command = before_a_sale_between_presidents(GAME)
    game, before = games.imported(file), replayed(file)
    game.play(command)
    host, cash = visit(game.link()), before.treasury(command["seller"])
    rows = host.turn.get_by_role("row")
    expect(rows.nth(1)).to_have_text(f"Treasury£{cash:,}£{cash + command['price']:,}")
    expect(rows.nth(2)).to_contain_text("".join(before.trains(command["seller"])))
    host.press(host.button("Keep"))
    expect(host.turn).to_contain_text(f"{command['seller']} declined to sell")


def test_a_host_with_a_seat_undoes_a_friends_move_after_a_question(games, visit):
    ann = visit()
    ann.name_players("Ann", "Bob")
    ann.page.get_by_label("Who is player 2").select_option(label="Joins by a link")
    ann.button("Start the game").click()
    bob = visit(ann.page.locator(".invitations input").first.input_value())
    ann.press(ann.button("Bid", exact=True))
    bob.press(bob.button("Bid", exact=True))
    expect(ann.turn).to_contain_text("Bob has bid")
    ann.agrees = False
    ann.button("Undo").click()
    ann.wait_until(lambda: ann.questions, "the question")
    assert ("Take back a move of Bob's?" in ann.questions[0], ann.version) == (True, 2)
    ann.agrees = True
    ann.press(ann.button("Undo"))
    expect(bob.turn).to_contain_text("Ann has bid")
    ann.press(ann.button("Redo"))
    expect(ann.turn).to_contain_text("Bob has bid")
