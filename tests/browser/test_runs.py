import pytest
from playwright.sync_api import expect

from tests.board.positions import drawing, of_class
from tests.browser.games import recorded_until, replayed

pytestmark = pytest.mark.browser


def stops(route):
    return [place for place in route["path"] if "-" in place]


@pytest.mark.slow
def test_the_best_run_is_shown_as_the_server_draws_it_and_made_with_one_button(games, visit):
    def late(state, command):
        return state["phase"] >= 7 and len(command.get("routes", ())) > 1

    file, _ = recorded_until("random-0022", late)
    position, game = replayed(file), games.imported(file)
    best, trains = position.best_run(), position.view()["run"]["trains"]
    best["routes"].sort(key=lambda route: trains.index(route["train"]))  # a colour stays with its train
    host = visit(game.link())
    expect(host.button(f"Take the best run: £{best['revenue']}")).to_be_visible()
    expected = [
        f"{track.get('data-ends')} {line.get('data-route')}"
        for track in of_class(drawing(position, best["routes"]), "track")
        for line in of_class(track, "route")
    ]
    marked = host.page.locator(".map .route")
    expect(marked).to_have_count(len(expected))
    assert marked.evaluate_all("all => all.map(e => `${e.parentNode.dataset.ends} ${e.dataset.route}`)") == expected
    host.press(host.button("Take the best run: "))
    assert position.price_run(game.last_command()["routes"])["revenue"] == best["revenue"]


def test_a_route_is_drawn_stop_by_stop_with_a_running_price_and_a_choice_of_halts(games, visit):
    def chooses_halts(_, command):
        routes = command.get("routes", ())
        return len(routes) == 1 and routes[0].get("halts") and len(stops(routes[0])) > 3

    file, command = recorded_until("random-0022", chooses_halts)
    position, game, (route,) = replayed(file), games.imported(file), command["routes"]
    host = visit(game.link())
    host.button("Draw routes").click()
    host.turn.locator(".pick", has_text=route["train"]).first.click()
    for stop in stops(route):
        host.on_map(stop).click()
    expect(host.turn.get_by_role("list", name="Stops").get_by_role("listitem")).to_have_count(len(stops(route)))
    for halts in (0, route["halts"]):
        host.page.get_by_label("Halts counted").select_option(str(halts))
        price = position.price_run([route | {"halts": halts}])
        subsidy = f" + £{price['subsidy']} subsidy" if price["subsidy"] else ""
        expect(host.button(f"Run for £{price['revenue']}{subsidy}", exact=True)).to_be_enabled()
    host.press(host.button("Run for £"))
    assert game.last_command() == command


@pytest.mark.slow
def test_a_far_stop_is_joined_up_and_a_broken_rule_is_named(games, visit):
    def halt_on_the_way(_, command):
        return any(route.get("halts") for route in command.get("routes", ()))

    game, command = games.at("random-0022", halt_on_the_way)
    kinds = {stop["id"]: stop["kind"] for stop in game.read()["state"]["run"]["stops"]}
    path = stops(next(route for route in command["routes"] if route.get("halts")))
    host = visit(game.link())
    host.button("Draw routes").click()
    host.on_map(path[0]).click()
    host.on_map(path[-1]).click()
    expect(host.turn.get_by_role("list", name="Stops").get_by_role("listitem")).to_have_count(len(path))
    host.on_map(next(stop for stop in path if kinds[stop] == "halt")).click()
    expect(host.turn.locator(".problems")).to_contain_text("halt")
    expect(host.button("Run for")).to_be_disabled()


@pytest.mark.slow
def test_a_leased_train_is_shown_as_leased(games, visit):
    def insolvent(state, command):
        return command.get("routes") and not state["corporations"][state["to_act"]["corporation"]]["trains"]

    game, command = games.at("random-0022", insolvent)
    expect(visit(game.link()).turn.locator(".facts")).to_contain_text(f"{command['routes'][0]['train']} leased")
