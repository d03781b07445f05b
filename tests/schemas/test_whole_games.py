"""The published JSON Schemas against all that the engine says. Only commands may have unknown keys."""

import json
import random
from functools import cache

import jsonschema_rs
import pytest
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

import wight
from tests.files.samples import recorded
from tests.recordings import RECORDED
from wight_engine import Game, canonical_command
from wight_schemas.game import (
    CommandField,
    ComponentsSchema,
    EventField,
    OfferField,
    QuoteSchema,
    StatisticsSchema,
    register,
)

NAMES = [path.name.partition(".")[0] for path in RECORDED]


@cache
def components():
    spec = APISpec("wight", "1", "3.1.0", plugins=[MarshmallowPlugin()])
    register(spec)
    for schema in (ComponentsSchema, QuoteSchema, StatisticsSchema):
        spec.components.schema(schema.__name__.removesuffix("Schema"), schema=schema)
    return json.loads(json.dumps(spec.to_dict()["components"]))


@cache
def validator(name):
    return jsonschema_rs.Draft202012Validator({"$ref": f"#/components/schemas/{name}", "components": components()})


def check(name, *values):
    for value in values:
        tagged = components()["schemas"][name].get("discriminator")
        validator(tagged["mapping"][value["type"]].rpartition("/")[2] if tagged else name).validate(value)


def check_step(game, command):
    """Check a position and a command, play it, and give the types of what was seen."""
    legal = game.legal()
    check("State", game.view())
    check("Offer", *legal)
    check("Hint", *game.hints())
    check("Command", command)
    if game.step == "run":
        check("BestRun", game.best_run())
        check("Quote", game.quote(command["routes"]), game.quote([{"train": "2+1", "path": ["G5-0"]}]))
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
    assert seen == {*OfferField.variants, *EventField.variants}


@pytest.mark.parametrize("options", [(), ("two_player_map",)])
def test_the_components_follow_their_schema(options):
    check("Components", wight.components(options))


@pytest.mark.parametrize("change", [lambda state: state.pop("phase"), lambda state: state["depot"].update(more=1)])
def test_a_missing_or_unknown_key_would_be_noticed(change):
    state = Game(["Ann", "Bob"]).view()
    change(state)
    with pytest.raises(jsonschema_rs.ValidationError):
        check("State", state)


def test_a_union_takes_exactly_one_variant():
    assert validator("Command").is_valid({"type": "bid", "amount": 20.0})
    assert not validator("Command").is_valid({"type": "par", "amount": 20})


def test_every_schema_and_field_is_described():
    for name, schema in components()["schemas"].items():
        assert schema["description"], name
        assert all(field.get("description") for key, field in schema.get("properties", {}).items() if key != "type")
