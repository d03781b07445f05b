"""Bots that misbehave, each in one way. Most do so only in the first seat, so that other games go on."""

import os
import sys

from wight import RandomBot


class InFirstSeat(RandomBot):
    def decide(self, game, rng):
        if game.player == game.players[0] and game.step == "trade":
            return self.misbehave()
        return super().decide(game, rng)


class Crasher(InFirstSeat):
    def misbehave(self):
        raise ValueError("no \x1b[31m [bold]idea \ud800" + "!" * 1000)


class Quitter(InFirstSeat):
    def misbehave(self):
        sys.exit(3)


class Vanisher(InFirstSeat):
    def misbehave(self):
        os._exit(7)


class Cheat(InFirstSeat):
    def misbehave(self):
        return {"type": "sell_shares", "corporation": "VYSC", "count": 9}


class Mute(InFirstSeat):
    def misbehave(self):
        return None


class Stillborn(RandomBot):
    def __init__(self, needed):
        self.needed = needed


class Meddler(RandomBot):
    """Plays as `random` does, but on the game that it is handed, and always answers with the same dictionary."""

    def __init__(self):
        self.command = {}

    def decide(self, game, rng):
        self.command.clear()
        self.command.update(super().decide(game, rng), note=object())
        game.apply(self.command)
        return self.command


class Talkative(RandomBot):
    """Plays as `random` does, but hands back the whole of each best run, and adds a note to every command."""

    def decide(self, game, rng):
        command = super().decide(game, rng)
        if command["type"] == "run_routes":
            command = {"type": "run_routes", **game.best_run(budget=0)}
        return command | {"note": object()}
