"""A game's past and future: undo, history, forks, orders, the forecast, the chart and files."""

import pytest
from playwright.sync_api import expect

from tests.browser.games import of_type, recorded_until, replayed
from tests.harness.processes import eventually
from wight import load_game, statistics, write_game

pytestmark = pytest.mark.browser


def test_a_player_undoes_and_redoes_their_own_move_but_not_anothers(games, visit):
    game = games.new("Ann", "Bob")
    ann = visit(game.link("Ann"))
    expect(ann.button("Undo")).to_be_disabled()
    ann.press(ann.button("Bid", exact=True))
    ann.press(ann.button("Undo"))
    expect(ann.turn).to_contain_text("Nobody has bid yet")
    expect(ann.log).not_to_contain_text("£5.")
    ann.press(ann.button("Redo"))
    expect(ann.heading).to_contain_text("Waiting for Bob")
    expect(ann.log).to_contain_text("£5.")
    game.play({"type": "bid", "amount": 20})
    expect(ann.heading).to_contain_text("Your turn")
    expect(ann.button("Undo")).to_be_disabled()


def test_redo_outlasts_the_move_of_a_bot(games, visit):
    game = games.new("Ann", "Bob", bots={"Ann": "greedy"})
    host = visit(game.link())
    eventually(lambda: game.read()["version"] == 1, "the bot's bid")
    game.play({"type": "bid", "amount": 10})
    eventually(lambda: game.read()["version"] == 3, "its answer")
    headers = {"Authorization": f"Bearer {game.tokens['host']}"}
    games.client.post(f"games/{game.id}/rewinds", json={"version": 3, "to": 0}, headers=headers)
    eventually(lambda: game.read()["version"] == 5, "its new bid")
    expect(host.log).not_to_contain_text("£10.")
    host.press(host.button("Redo"))
    assert game.read()["state"] == games.get(f"games/{game.id}", version=3)["state"]


def test_history_is_stepped_through_and_rewound_to(games, visit):
    game, _ = games.at("worked-example", of_type("place_token"))
    host = visit(game.link())
    tile = host.page.locator("[data-hex=J4][data-tile]")
    expect(tile).to_be_attached()
    host.press(host.button("Previous move"))
    expect(host.heading).to_contain_text("Looking at an earlier position")
    expect(tile).to_have_count(0)
    host.press(host.button("Next move"))
    expect(host.heading).to_contain_text("place a token")
    with host.moving():
        host.page.get_by_role("slider").fill("1")
    expect(host.page.get_by_role("heading", level=1)).to_have_text("Opening auction")
    host.button("Rewind to here").click()
    expect(host.heading).to_contain_text("Moving for")
    assert game.read()["state"] == games.get(f"games/{game.id}", version=1)["state"]


@pytest.mark.slow
def test_someone_watching_forks_from_a_move_in_the_log_and_plays_on(games, visit):
    game, _ = games.at("worked-example", of_type("place_token"))
    watcher = visit(f"#game={game.id}")
    expect(watcher.turn).to_contain_text("You are watching")
    watcher.press(watcher.button("Look at move 3", exact=True))
    watcher.turn.get_by_role("button", name="Fork from here").click()
    watcher.button("Start the fork").click()
    expect(watcher.heading).to_contain_text("Your turn")
    assert watcher.game_id != game.id
    assert games.get(f"games/{watcher.game_id}")["state"] == games.get(f"games/{game.id}", version=3)["state"]
    expect(watcher.button("Undo")).to_be_disabled()


def test_a_standing_order_makes_the_run(games, visit):
    game, _ = games.at("worked-example", of_type("run_routes"))
    name = game.read()["state"]["to_act"]["player"]
    player = visit(game.link(name))
    player.open_tab("Orders").get_by_label("When my trains run").select_option("revenue")
    expect(player.turn).to_contain_text("The run earned £50")
    expect(player.log).to_contain_text("standing order")
    player.page.get_by_label("Pass when that is all I can do").check()
    eventually(lambda: game.orders(name)["pass_when_forced"], "the order to be stored")
    player.page.reload()
    expect(player.open_tab("Orders").get_by_label("When my trains run")).to_have_value("revenue")


def test_orders_given_while_another_is_on_its_way_all_stand(games, visit):
    game, held = games.new("Ann", "Bob"), []
    bob = visit(game.link("Bob"))
    bob.page.route(
        "**/orders", lambda route: route.continue_() if held or route.request.method == "GET" else held.append(route)
    )
    bob.open_tab("Orders").get_by_label("When my trains run").select_option("total")
    bob.wait_until(lambda: held, "the first order to be sent")
    bob.page.get_by_label("Sit out this stock round").check()
    with bob.moving():
        game.play({"type": "bid", "amount": 5})
    bob.page.get_by_label("Pass when that is all I can do").check()
    held[0].continue_()
    wanted = {"run": "total", "pass_stock_round": True, "pass_when_forced": True, "buy_until_floated": None}
    bob.wait_until(lambda: game.orders("Bob") == wanted, "all three orders to be stored")
    expect(bob.panel.get_by_role("checkbox", checked=True)).to_have_count(2)


@pytest.mark.slow
def test_the_forecast_follows_a_players_own_trades(games, visit):
    file, command = recorded_until(
        "random-0022", lambda state, command: state["phase"] > 3 and command["type"] == "buy_share"
    )
    position, game = replayed(file), games.imported(file)
    player, before = position.player, position.forecast()["scores"]
    position.apply(command)
    after = position.forecast()["scores"]
    assert (position.step, after[player] != before[player]) == ("trade", True)
    host = visit(game.link())
    score = host.open_tab("Forecast").get_by_role("region", name="Forecast scores").get_by_role("row", name=player)
    expect(score).to_contain_text(f"£{before[player]:,}")
    game.play(command)
    expect(score).to_contain_text(f"£{after[player]:,}")


@pytest.mark.slow
def test_the_forecast_and_the_chart_show_the_servers_figures(games, visit):
    file, _ = recorded_until("random-0009", lambda state, _: state["phase"] == 5)
    watcher = visit(f"#game={games.imported(file).id}")
    scores = watcher.open_tab("Forecast").get_by_role("region", name="Forecast scores")
    for player, score in replayed(file).forecast()["scores"].items():
        expect(scores.get_by_role("row", name=player)).to_contain_text(f"£{score:,}")
    figure = watcher.open_tab("Chart").get_by_role("figure")
    chart = figure.get_by_role("img")
    rounds = statistics(file)["rounds"]
    for player, value in rounds[-1]["values"].items():
        expect(figure).to_contain_text(f"{player} £{value:,}")
    assert len(chart.locator("polyline").first.get_attribute("points").split()) == len(rounds)
    watcher.button("Share prices").click()
    expect(chart.locator("polyline")).to_have_count(len(rounds[-1]["prices"]))


@pytest.mark.parametrize("link", ["Export", "Export for 18xx.games"])
@pytest.mark.slow
def test_a_game_is_exported_and_imported_again(games, visit, tmp_path, link):
    game, _ = games.at("worked-example", of_type("dividend"))
    host = visit(game.link())
    with host.page.expect_download() as download:
        host.open_tab("Game").get_by_role("button", name=link, exact=True).click()
    download.value.save_as(path := tmp_path / "my game.json")
    assert replayed(load_game(path)).view() == game.read()["state"]
    host.page.get_by_role("link", name="all games").click()
    host.page.get_by_label("Choose a game file").set_input_files(path)
    expect(host.turn).to_contain_text("The run earned £50")
    assert host.game_id != game.id


@pytest.mark.slow
def test_a_cut_off_file_is_refused_with_the_reason(visit):
    file, _ = recorded_until("worked-example", of_type("dividend"))
    host = visit()
    host.tolerate("400", "422")
    upload = {"name": "game.json", "mimeType": "application/json", "buffer": write_game(file)[:200]}
    with host.page.expect_response("**/imports*") as refusal:
        host.page.get_by_label("Choose a game file").set_input_files(upload)
    alert = host.page.get_by_role("alert")
    expect(alert).to_contain_text("That file cannot be read as a game.")
    expect(reason := alert.get_by_text(refusal.value.json()["detail"])).to_be_attached()
    assert refusal.value.json()["detail"] not in reason.inner_text()
