"""Learning from a game: jumps through history, forks, exports and reading charts."""

import re

import pytest
from playwright.sync_api import expect

import wight
from tests.browser.games import of_type, recorded_until
from tests.browser.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.browser


def test_history_jumps_by_round_or_number_and_survives_a_reload(games, visit):
    game, _ = games.at("worked-example", of_type("place_token"))
    watcher = visit(f"#game={game.id}")
    watcher.button("go to…").click()
    with watcher.moving():
        watcher.page.get_by_label("Round to look at").select_option(label="Stock round 1")
    expect(watcher.page.get_by_role("heading", level=1)).to_contain_text("Stock round 1")
    assert watcher.version == 25
    watcher.page.get_by_label("Move number").fill("7")
    watcher.press(watcher.button("Go", exact=True))
    watcher.page.reload()
    expect(watcher.page.locator("main.table")).to_have_attribute("data-version", "7")
    watcher.press(watcher.button("Back to the present"))
    assert watcher.page.url.endswith(f"#game={game.id}")


@pytest.mark.slow
@pytest.mark.parametrize("version", ["99", "-1"])
def test_an_address_with_a_version_that_the_game_lacks_shows_the_present(games, visit, version):
    expect(visit(f"{games.new('Ann', 'Bob').link('Ann')}&version={version}").heading).to_contain_text("Your turn")


@pytest.mark.slow
def test_a_fork_asks_who_plays_and_says_that_it_is_one(games, visit):
    game = games.new("Ann", "Bob", "Cy", name="Friday")
    ann = visit(game.link("Ann"))
    ann.open_tab("Game").get_by_role("button", name="Fork from here").click()
    expect(ann.page.locator(".forked")).to_have_count(0)
    question = ann.page.get_by_role("group", name="Who plays in the fork?")
    expect(question.get_by_label("Cy in the fork")).to_have_value("bot:expert")
    question.get_by_label("Bob in the fork").select_option("away")
    question.get_by_label("Cy in the fork").select_option("bot:greedy")
    ann.button("Start the fork").click()
    expect(ann.page.locator(".forked")).to_contain_text("This game is a fork, from the start.")
    fork = games.get(f"games/{ann.game_id}")
    assert (fork["name"], [seat["bot"] for seat in fork["seats"]]) == ("Fork of Friday", [None, None, "greedy"])
    expect(ann.page.locator(".invitations")).to_contain_text("Bob")
    guest = visit(f"#game={fork['id']}")
    expect(guest.page.locator(".forked")).to_have_text("This game is a fork, from the start.")
    ann.page.get_by_role("link", name="Back to the original").click()
    expect(ann.page.locator(".forked")).to_have_count(0)
    assert ann.game_id == game.id


@pytest.mark.slow
def test_an_export_says_which_version_it_saves_and_saves_that_one(games, visit, tmp_path):
    game, _ = games.at("worked-example", of_type("dividend"))
    host = visit(f"{game.link()}&version=26")
    expect(host.open_tab("Game")).to_contain_text("These save version 26: move 26, Stock round 1. This is the earlier")
    with host.page.expect_download() as download:
        host.panel.get_by_role("button", name="Export", exact=True).click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert len(wight.load_game(path).commands) == 26
    assert path.name == "1860-S2-S3-S1-move-26.json"
    host.press(host.button("Back to the present"))
    expect(host.panel).to_contain_text(re.compile(rf"These save version {game.read()['version']}: .* the latest\."))


@pytest.mark.slow
@pytest.mark.parametrize("by", ["mouse", "keyboard", "touch"])
def test_a_chart_gives_its_values(games, visit, by):
    file, _ = recorded_until("worked-example", of_type("dividend"))
    watcher = visit(f"#game={games.imported(file).id}", PHONE if by == "touch" else DESKTOP)
    picker, readout = watcher.open_tab("Chart").get_by_role("slider"), watcher.panel.locator(".readout")
    if by == "keyboard":
        picker.press("Home")
        picker.press("ArrowRight")
        picker.press("ArrowLeft")
    else:
        (picker.tap if by == "touch" else picker.hover)(position={"x": 58, "y": 60})
    first = wight.statistics(file)["rounds"][0]
    expect(readout).to_contain_text(first["name"])
    for player, value in first["values"].items():
        expect(readout).to_contain_text(f"{player}£{value:,}")
        expect(picker).to_have_attribute("aria-valuetext", re.compile(f"{player} £{value:,}"))
    watcher.button("Players' worth").click()
    expect(readout).to_have_count(0)


@pytest.mark.slow
def test_the_lines_of_a_chart_stand_out_from_a_light_page_and_from_a_dark_one(games, visit):
    file, _ = recorded_until("random-0009", lambda state, _: state["phase"] == 7)
    watcher = visit(f"#game={games.imported(file).id}")
    figure = watcher.open_tab("Chart").get_by_role("figure")
    for measure in ("Players' worth", "Share prices"):
        watcher.button(measure).click()
        for scheme in ("light", "dark"):
            watcher.page.emulate_media(color_scheme=scheme)
            ground, *lines = figure.evaluate(LUMINANCES)
            assert (ground > 0.5) == (scheme == "light")
            assert min((max(ground, line) + 0.05) / (min(ground, line) + 0.05) for line in lines) >= 3


LUMINANCES = """(figure) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const luminance = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => (part / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  let behind = figure;
  while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
  const lines = [...figure.querySelectorAll("polyline")].map((line) => getComputedStyle(line).stroke);
  return [getComputedStyle(behind).backgroundColor, ...lines].map(luminance);
}"""
