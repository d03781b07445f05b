"""Moves and chances in a player's words."""

from typing import cast

from wight.types import Command, Offer, RatedMove, SentenceFacts, TurningPoint
from wight_engine import Game
from wight_engine.message import Message
from wight_engine.queries import state_of
from wight_engine.views.hints import label_of
from wight_engine.wording import capitalised, facts_of, joined, say

NOTE = say("The chances are estimates, made by a program that learned from games between bots.")


def label(game: Game, command: Command) -> str:
    """A legal command in the words of its hint, with the amount that was chosen."""
    if command["type"] == "run_routes":
        run = next(event for event in game.copy().apply(command) if event["type"] == "routes_run")
        values = {"code": "run_routes", "revenue": run["revenue"], "subsidy": run["subsidy"]}
        if run["subsidy"]:
            return say("Run the trains for £{revenue:,} and a subsidy of £{subsidy:,}", **values)
        return say("Run the trains for £{revenue:,}", **values)
    offer: dict[str, object] = dict(command)
    if command["type"] == "bid" or "seller" in command:
        key = "amount" if command["type"] == "bid" else "price"
        offer[key] = {"min": offer[key], "max": offer[key], "step": 1}
    return label_of(state_of(game), cast(Offer, offer))


def rated(game: Game, command: Command, chances: dict[str, float]) -> RatedMove:
    words = label(game, command)
    return {"command": command, "label": words, "label_facts": facts_of(words), "chances": chances}


def reason_facts(reason: object) -> list[SentenceFacts]:
    """Of each clause that has a code, in the order of the sentence."""
    if not isinstance(reason, Message):
        return []
    inner = [facts for name, value in reason.values.items() if name != "move" for facts in reason_facts(value)]
    return [facts_of(reason), *inner] if "code" in reason.values else inner


def sentence(point: TurningPoint) -> str:
    """In English it starts with the player's name, so that a frontend can put a display name in its place."""
    corporation = point["corporation"]
    when = say("the auction") if point["round"] == "Auction" else point["round"]
    values = {"player": point["player"], "move": point["move"]["label"], "corporation": corporation, "round": when}
    # Translators: {round} is "the auction", or such as "SR 2" or "OR 2.1".
    own = say("{player} chose “{move}” in {round}.", **values)
    chose = say("{player} chose “{move}” for {corporation} in {round}.", **values) if corporation else own
    shown = say(
        "In {playouts} playouts of each, “{better}” raised the chance to win by at least {points} points (± {error}).",
        playouts=point["playouts"],
        better=point["better"]["label"],
        points=round(100 * point["difference"]),
        error=max(1, round(100 * point["error"])),
    )
    return joined([chose, shown, point["reason"]])


def as_sentence(clause: str) -> str:
    return capitalised(say("{clause}.", clause=clause))
