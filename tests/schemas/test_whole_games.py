"""The published JSON Schemas against all that the engine says. Only commands may have unknown keys."""

import random
from typing import get_args

import jsonschema_rs
import orjson
import pytest

import wight
from tests.api.caller import fits, openapi, validator
from tests.files.samples import recorded
from tests.recordings import RECORDED
from wight.bots.opponents import opponents
from wight.rulebook import rulebook
from wight.types import CommandType, EventType
from wight_engine import Game, canonical_command
from wight_schemas.game.commands import CommandField

NAMES = [path.name.partition(".")[0] for path in RECORDED]
SCHEMAS = openapi()["components"]["schemas"]


def check(name, *values):
    for value in values:
        tagged = SCHEMAS[name].get("discriminator")
        reference = tagged["mapping"][value["type"]] if tagged else f"#/components/schemas/{name}"
        validator(orjson.dumps({"$ref": reference})).validate(value)


def check_step(game, command):
    """Check a position and a command, play it, and give the types of what was seen."""
    legal = game.legal()
    check("State", game.view())
    check("Offer", *legal)
    check("Hint", *game.hints())
    check("Command", command)
    if game.step == "run":
        check("BestRun", game.best_run())
        refused = orjson.loads(orjson.dumps(game.quote([{"train": "2+1", "path": ["G5-0"]}])))
        check("Quote", game.quote(command["routes"]), refused)
    loaded = CommandField().deserialize(command)
    assert loaded == canonical_command(command)
    events = game.apply(loaded)
    check("Event", *events)
    return {each["type"] for each in (*legal, *events)}


def types_in_recording(name):
    file = recorded(name)
    game = file.start()
    check("Event", *game.opening_events())
    seen = {event["type"] for event in game.opening_events()}
    for number, command in enumerate(file.commands, 1):
        seen |= check_step(game, command)
        if number % 200 == 0 and not game.is_over:
            check("Forecast", game.forecast())
    check("State", game.view())
    check("Statistics", wight.statistics(file))
    return seen


def any_command(game, rng):
    if game.step == "run":
        return {"type": "run_routes", "routes": game.best_run()["routes"]}
    legal = game.legal()
    kind = rng.choice(sorted({offer["type"] for offer in legal} - {"sell_shares"}) or ["sell_shares"])
    offer = rng.choice([offer for offer in legal if offer["type"] == kind])
    return {key: value["min"] if isinstance(value, dict) else value for key, value in offer.items()}


def types_without_site_rules(seed):
    game, rng, seen = Game(["Ann", "Bob", "Cy"]), random.Random(seed), set()
    while not game.is_over:
        seen |= check_step(game, any_command(game, rng))
    check("State", game.view())
    return seen


def test_whole_games_follow_the_schemas_and_use_every_one():
    seen = set().union(*map(types_in_recording, NAMES), *map(types_without_site_rules, range(2)))
    assert seen == {*get_args(CommandType), *get_args(EventType)}


@pytest.mark.parametrize("options", [(), ("two_player_map",)])
def test_the_components_follow_their_schema(options):
    of_the_server = {"bots": {}, "option_details": {}, "presets": {}, "house_rule_keys": [], "orders": {}}
    for_learners = orjson.loads(orjson.dumps({"opponents": opponents({}), "rulebook": rulebook(options, None)}))
    check("Catalogue", wight.components(options) | of_the_server | for_learners)


@pytest.mark.parametrize("change", [lambda state: state.pop("phase"), lambda state: state["depot"].update(more=1)])
def test_a_missing_or_unknown_key_would_be_noticed(change):
    state = Game(["Ann", "Bob"]).view()
    change(state)
    with pytest.raises(jsonschema_rs.ValidationError):
        check("State", state)


def test_a_union_takes_exactly_one_variant():
    assert fits("Command", {"type": "bid", "amount": 20.0})
    assert not fits("Command", {"type": "par", "amount": 20})


def test_every_object_and_every_field_of_the_game_is_described():
    of_the_game = [name for name in SCHEMAS if name.endswith(("Command", "Offer", "Event", "State"))]
    assert [name for name, schema in SCHEMAS.items() if "properties" in schema and not schema["description"]] == []
    for name in of_the_game:
        fields = SCHEMAS[name].get("properties", {})
        assert [key for key, field in fields.items() if key != "type" and not field.get("description")] == [], name
