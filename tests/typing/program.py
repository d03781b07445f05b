"""A user's program that strict mypy must accept. The slips in `test_user_programs.py` are edits of it."""

from random import Random
from typing import Any

import wight
from wight.types import Command, CommandLike, Event, GameLine


class Careful(wight.GreedyBot):
    def decide(self, game: wight.Game, rng: Random) -> CommandLike:
        if game.step == "run":
            return {"type": "run_routes", **game.best_run("total")}
        if game.step == "dividend":
            return {"type": "dividend", "kind": "payout"}
        for offer in game.legal():
            if offer["type"] == "bid" and offer["amount"]["min"] < 20:
                return {"type": "bid", "amount": offer["amount"]["min"]}
            if offer["type"] == "place_token":
                return offer
        return super().decide(game, rng)


class WrittenForTheFirstRelease(wight.Bot):
    def decide(self, game: wight.Game, rng: Random) -> dict[str, Any]:
        return {"type": "pass"}


def paid_out(events: list[Event]) -> int:
    return sum(event["per_share"] for event in events if event["type"] == "dividend_paid")


def play() -> int:
    game, bot, paid = wight.Game(["Ann", "Bob"]), wight.load_bot("greedy")(), 0
    game.apply({"type": "bid", "amount": 5})
    while not game.is_over:
        try:
            paid += paid_out(game.apply(bot.decide(game, Random(0))))
        except wight.IllegalCommand as error:
            if error.code != "wrong_step":
                raise
    return paid + game.view()["corporations"]["IOW"]["cash"] + wight.components()["trains"]["2+1"]["price"]


def show(line: GameLine) -> None:
    print(max(line["scores"]))


def compare() -> float:
    summary = wight.simulate(2, [Careful, WrittenForTheFirstRelease], on_line=show)
    return summary["bots"]["Careful"]["win_rate"] or 0


def study(path: str) -> bytes:
    file = wight.load_game(path)
    print(wight.statistics(file)["rounds"][0]["prices"], wight.analyse(file)["runs"][0]["best"]["exact"])
    return wight.write_game(file, "18xx")


def host(client: wight.Client, command: Command) -> str:
    game = client.create_game(["Ann", "Bob"])
    played = client.send(game["id"], game["version"], command)
    client.send(game["id"], played["version"], {"type": "run_routes", "routes": client.best_run(game["id"])["routes"]})
    print(played["state"]["depot"]["next"], client.limits()["max_entries"], client.forecast(game["id"])["winners"])
    if (to_act := played["state"]["to_act"]) is not None:
        return to_act["player"]
    return played["events"][0]["text"]
