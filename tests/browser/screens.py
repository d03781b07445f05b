"""Every screen of the page, and the way to it. A new tab is found by itself; any other screen needs a `@screen`."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import expect

from tests.browser.games import before_a_sale_between_presidents, of_type, recorded_until, recorded_whole
from tests.browser.reviews import reviewing
from tests.browser.visitor import DESKTOP, PHONE, Visitor
from wight import Client

GAME = "random-0022"
STEPS = ["bid", "choose", "trade", "home_tile", "discard", "track", "token", "run", "dividend", "trains"]
# What the visitors call themselves and their games.
TYPED = ["Learn to play", "Learner", "Ann", "Bob", "Friday", "Tortoise", "Player", "S1", "S2", "S3"]
SCREENS = []


@dataclass
class Sight:
    """`within` selects what is new in it. `bring_up` shows what a switch of language would not reword, such as a
    question, and so finds its controls by CSS. Unless `stays_switched`, the screen goes on in English."""

    visitor: Visitor
    name: str = ""
    within: str = "html"
    bring_up: Callable[[], None] | None = None
    stays_switched: bool = False


def screen(show):
    """`show(games, visit)` yields the visitor, or a `Sight`, each time that there is something new to look at."""
    SCREENS.append(show)
    return show


def settled(visitor):
    expect(visitor.page.locator(".map[aria-busy=false] .board")).to_be_visible()
    visitor.wait_for_answers()
    return visitor


@screen
def home(games, visit):
    visitor = visit()
    expect(visitor.button("Start the game")).to_be_visible()
    yield visitor


@screen
def a_players_home_and_lobby(games, visit):
    ann = visit(games.new("Ann", "Bob", name="Friday").link("Ann"))
    expect(ann.heading).to_contain_text("Your turn")
    ann.page.get_by_role("link", name="all games").click()
    ann.button("Sign in on another device").click()
    expect(ann.page.locator(".qr svg")).to_be_visible()
    ann.button("Get a recovery code").click()
    expect(ann.page.locator("code.recovery")).to_be_visible()
    for summary in ann.page.locator("summary").all():
        summary.click()
    ann.button("Find players").click()
    yield ann
    ann.page.get_by_label("Your name", exact=True).fill("Ann")
    ann.button("Open the lobby").click()
    expect(ann.page.get_by_role("list", name="Seats")).to_be_visible()
    yield ann


@screen
def a_rated_result_a_profile_and_the_ladder(games, visit):
    visitor = visit(f"#game={games.rated('Ann', 'Bob')}")
    expect(visitor.page.get_by_role("region", name="New ratings")).to_be_visible()
    yield settled(visitor)
    visitor.turn.get_by_role("link", name="Ann").click()
    expect(visitor.page.get_by_text("Rated games")).to_be_visible()
    yield visitor
    visitor.page.get_by_role("link", name="Ladder").click()
    expect(visitor.page.get_by_role("region", name="Ladder")).to_be_visible()
    yield visitor


@screen
def a_host_moving_for_a_friend(games, visit):
    ann = visit()
    ann.name_players("Ann", "Bob")
    ann.page.get_by_label("Who is player 2").select_option(label="Joins by a link")
    ann.button("Start the game").click()
    ann.page.get_by_label("Message").fill("Good luck")
    ann.button("Send", exact=True).click()
    for name in ("Bid", "Undo", "Redo"):
        ann.press(ann.button(name, exact=True))
    ann.button("Move for Bob").click()
    expect(ann.heading).to_contain_text("as host")
    yield ann


@screen
def a_tile_on_trial(games, visit):
    game, command = games.at(GAME, lambda _, command: command.get("tile") == "757")
    host = visit(game.link())
    host.on_map(command["hex"]).click()
    yield settled(host)


@screen
def drawing_on_a_phone(games, visit):
    game, _ = games.at(GAME, lambda _, command: len(command.get("routes", ())) > 1)
    host = visit(game.link(), PHONE)
    host.button("Change these routes").tap()
    host.button("Clear").tap()
    yield settled(host)


@screen
def a_token_on_trial_on_a_phone(games, visit):
    game, command = games.at("worked-example", of_type("place_token"))
    host = visit(game.link(), PHONE)
    host.on_map(command["stop"]).tap()
    yield settled(host)


@screen
def consent(games, visit):
    file, command = before_a_sale_between_presidents(GAME)
    game = games.imported(file)
    game.play(command)
    yield settled(visit(game.link()))


@screen
def the_end(games, visit):
    yield settled(visit(games.imported(recorded_whole("random-0009")).link()))


@screen
def learning(games, visit):
    host = reviewing(games, visit, DESKTOP)
    host.press(host.button("Look at the position").nth(2))
    host.button("Advice").click()
    expect(host.page.get_by_role("region", name="Advice")).to_contain_text("estimates")
    yield Sight(settled(host), "advice", ".side")
    host.button("Fork from here").click()
    host.panel.get_by_role("slider").press("Home")
    yield settled(host)
    host.button("Start the fork").click()
    expect(host.page.locator(".forked")).to_be_visible()
    host.button("go to…").click()
    yield host


@screen
def steps(games, visit):
    """One game, wound back from step to step."""

    def is_at(step):
        return lambda state, _: state["to_act"]["step"] == step and (step != "trade" or state["phase"] > 4)

    files = {step: recorded_until(GAME, is_at(step))[0] for step in STEPS}
    latest, *earlier = sorted(STEPS, key=lambda step: -len(files[step].commands))
    game = games.imported(files[latest])
    host = settled(visit(game.link()))
    yield Sight(host, latest, stays_switched=True)
    for step in earlier:
        with host.moving():
            game.rewind(len(files[step].commands))
        expect(host.turn).to_have_attribute("data-step", step)
        yield Sight(host, step, "html" if step == "trade" else ".side", stays_switched=True)


@screen
def tabs(games, visit):
    game, _ = games.at(GAME, lambda state, command: state["phase"] > 3 and command["type"] == "buy_train")
    host = settled(visit(f"{game.link()}&seats=0"))
    for tab in host.page.get_by_role("tab").all():
        tab.click()
        yield Sight(host, tab.get_attribute("data-tab"), "[role=tabpanel]", stays_switched=True)


@screen
def a_seats_orders_a_question_a_refusal_and_a_proposal(games, visit):
    game = games.new("Ann", "Bob", deadline={"seconds": 86400, "then": "bot"})
    bob = visit(game.link("Bob"))
    bob.tolerate("422")
    bob.open_tab("Orders")
    yield Sight(bob, "orders", stays_switched=True)

    def resign():
        bob.page.locator("[data-tab=Game]").click()
        bob.panel.locator("button.danger").click()
        expect(bob.page.locator("dialog.question")).to_be_visible()

    def rename():
        bob.page.locator("[data-tab=Seats]").click()
        bob.panel.locator("input[name=name]").fill("B" * 200)
        bob.page.keyboard.press("Enter")
        expect(bob.panel.get_by_role("alert")).to_be_visible()

    bob.agrees = None
    yield Sight(bob, "question", "dialog.question", resign, stays_switched=True)
    bob.page.keyboard.press("Escape")
    yield Sight(bob, "refusal", "[role=tabpanel]", rename, stays_switched=True)
    headers = {"Authorization": f"Bearer {game.tokens['seats']['Ann']}"}
    games.client.post(f"games/{game.id}/proposals", json={"type": "end"}, headers=headers).raise_for_status()
    expect(bob.page.locator(".invitations.yours")).to_be_visible()
    yield Sight(bob, "proposal", ".side", stays_switched=True)


@screen
def connected_bots_and_invitations(games, visit):
    ann = visit()
    with Client(ann.page.url.partition("#")[0]) as client:
        bot = client.with_token(client.create_person("Tortoise", bot=True)["token"])
        try:
            bot.announce_presence("Tortoise")
            ann.page.reload()
            ann.page.get_by_role("form", name="Players' bots").get_by_label("Your name").fill("Ann")
            ann.button("Play Tortoise").click()
            expect(ann.page.get_by_role("list", name="Seats")).to_contain_text("invited")
            yield Sight(ann, "invited")
            bot.open_lobby(3, invite=[next(bot.my_invitations())["host"]], name="Friday")
            ann.page.get_by_role("link", name="All games").click()
            expect(ann.page.get_by_role("region", name="Invitations")).to_contain_text("Friday")
            yield Sight(ann, "home", stays_switched=True)
        finally:
            bot.delete_me()


@screen
def a_newcomer(games, visit):
    visitor = visit("#rules")
    expect(visitor.button("The end")).to_be_visible()
    yield Sight(visitor, "rules")
    visitor.page.get_by_role("link", name="Back to the start").click()
    visitor.button("Learn to play").click()
    expect(visitor.button("Begin")).to_be_visible()
    yield Sight(settled(visitor), "welcome", ".turn")
    visitor.button("Begin").click()
    yield Sight(visitor, "lesson", ".turn")

    def open_a_term():
        visitor.page.keyboard.press("Escape")
        visitor.page.locator("h1 .term").click()
        visitor.page.locator("#meaning details").evaluate("details => details.open = true")

    yield Sight(settled(visitor), "guide", bring_up=open_a_term)


@screen
def an_event_that_explains_itself(games, visit):
    game, command = games.at(GAME, lambda _, command: command.get("train") == "4+2")
    game.play(command)
    host = visit(game.link(), PHONE)
    expect(host.button("Got it")).to_be_visible()
    yield Sight(settled(host), within=".turn")


@screen
def a_game_that_is_gone(games, visit):
    visitor = visit()
    visitor.tolerate("404")
    visitor.page.evaluate(f"location.hash = 'game={'0' * 32}'")
    expect(visitor.page.get_by_role("alert")).to_contain_text("no such game")
    yield visitor
