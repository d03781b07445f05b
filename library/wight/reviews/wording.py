"""Moves and chances in a player's words."""

from typing import cast

from wight.types import Command, Offer, TurningPoint
from wight_engine import Game
from wight_engine.queries import state_of
from wight_engine.views.hints import hint

NOTE = "The chances are estimates, made by a program that learned from games between bots."


def label(game: Game, command: Command) -> str:
    """A legal command in the words of its hint, with the amount that was chosen."""
    if command["type"] == "run_routes":
        run = next(event for event in game.copy().apply(command) if event["type"] == "routes_run")
        subsidy = f" and a subsidy of £{run['subsidy']:,}" if run["subsidy"] else ""
        return f"Run the trains for £{run['revenue']:,}{subsidy}"
    offer: dict[str, object] = dict(command)
    if command["type"] == "bid" or "seller" in command:
        key = "amount" if command["type"] == "bid" else "price"
        offer[key] = {"min": offer[key], "max": offer[key], "step": 1}
    return hint(state_of(game), cast(Offer, offer))["label"]


def sentence(point: TurningPoint, corporation: str | None, playouts: int) -> str:
    """It starts with the player's name, so that a frontend can put a display name in its place."""
    acting = f" for {corporation}" if corporation else ""
    when = "the auction" if point["round"] == "Auction" else point["round"]
    points = f"{round(100 * point['difference'])} ± {max(1, round(100 * point['error']))}"
    return (
        f"{point['player']} chose “{point['move']['label']}”{acting} in {when}. In {playouts} playouts of each,"
        f" “{point['better']['label']}” raised the chance to win by {points} points. {point['reason']}"
    )


def as_sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
