"""The facts that the API gives so that a page need know no rule."""

from io import BytesIO

import pytest
import segno

import wight
from tests.api.caller import Api
from tests.browser.games import before_a_sale_between_presidents
from tests.recordings import recording
from tests.service.hosting import FIRST_RUN, PASS, SECOND_STOCK_ROUND

PLAYERS = ["Ann", "Bob"]


def test_every_preset_and_every_key_of_a_house_rule_makes_a_game(api: Api):
    parts = api.get("/v1/components").json
    assert parts["option_details"].keys() == parts["options"].keys()
    assert [wight.Game(PLAYERS, preset["options"]).options for preset in parts["presets"].values()] == [
        (),
        ("site_rules",),
        ("original_game",),
    ]
    for key in parts["house_rule_keys"]:
        printed, rules = parts, key["printed"] + 1
        for name in key["path"]:
            printed = printed[name]
        for name in reversed(key["path"]):
            rules = {name: rules}
        assert (printed, wight.Game(PLAYERS, house_rules=rules).house_rules) == (key["printed"], rules)


def test_a_qr_code_says_the_link_and_is_not_kept(api):
    link, expected = "https://example.org/#person=secret", BytesIO()
    segno.make_qr(link).save(expected, kind="svg", light="#fff", omitsize=True, svgclass=None, lineclass=None)
    drawn = api.post("/v1/qr-codes", {"link": link})
    assert (drawn.data, drawn.headers["Cache-Control"]) == (expected.getvalue(), "no-store")
    assert api.post("/v1/qr-codes", {"link": "😀" * 400}).status_code == 200
    assert api.post("/v1/qr-codes", {"link": "x" * 401}).status_code == 422


def test_only_its_seat_learns_that_an_order_has_lapsed_and_why(api):
    game = api.game(to=SECOND_STOCK_ROUND)
    token, path = game.seats["S1"], f"{game.path}/seats/{game.read()['players'].index('S1')}/orders"
    api.put(path, {"pass_stock_round": True, "run": "total"}, token=token)
    while (now := game.read())["state"]["round"]["kind"] == "stock":
        assert "lapses" not in game.read(token=token)["you"]
        events = game.send(now["version"], PASS, game.host).json["events"]
    (lapse,) = game.read(token=token)["you"]["lapses"]
    assert (lapse["seat"], lapse["orders"], lapse["version"]) == (
        now["players"].index("S1"),
        ["pass_stock_round"],
        now["version"],
    )
    assert events[lapse["event"]]["type"] == "round_started"
    assert all("lapses" not in game.read(token=other)["you"] for other in (game.host, game.seats["S2"]))
    api.put(path, {}, token=token)
    assert "lapses" not in game.read(token=token)["you"]


@pytest.mark.parametrize("options", [[], ["site_rules"]])
def test_taking_a_rivals_train_is_serious_only_if_they_are_not_asked(options):
    file, command = before_a_sale_between_presidents("random-0022")
    game = wight.Game(file.players, [*file.options, *options], file.revision)
    for each in file.commands:
        game.apply(each)
    offers = zip(game.legal(), game.hints(), strict=True)
    hint = next(hint for offer, hint in offers if offer.get("seller") == command["seller"])
    assert hint["serious"] == ("is not asked" in hint["text"]) == bool(options)


def test_a_preview_of_one_command_says_what_it_sets_off(api):
    game = api.game(to=FIRST_RUN + 1)
    withhold = {"type": "dividend", "kind": "withhold"}
    seen = api.post(f"{game.path}/previews?hints=true", {"version": FIRST_RUN + 1, "commands": [withhold]}).json
    assert ([each["type"] for each in seen["effects"]], seen["serious"]) == (["price_moved"], False)
    run = recording("worked-example")[FIRST_RUN + 1]["command"]
    assert api.post(f"{game.path}/previews?hints=true", {"version": FIRST_RUN, "commands": [run]}).json["effects"] == []
