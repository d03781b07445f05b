"""Values, prices and revenues round by round, and where each player's money came from."""

from collections import Counter
from collections.abc import Iterable

from wight.files.game_file import GameFile, OnCommand
from wight_engine import Game
from wight_engine.types import Json

PLAYER = "player:"


def statistics(file: GameFile, on_command: OnCommand | None = None) -> Json:
    """Play a game, passing each command to `on_command`, and give its figures as JSON data.

    `rounds` has the players' `values` and `cash` and the corporations' `prices` and `revenues` at the end of
    each round; the round under way has the latest. By player, `income` and `spending` are sums by the reason
    of the payment, and `dividends` are sums by corporation.
    """
    ledger = Ledger(file.players)
    ledger.enter(file.start().opening_events())

    def enter(command: Json, events: list[Json], game: Game) -> None:
        ledger.enter(events)
        if on_command:
            on_command(command, events, game)

    game = file.play(enter)
    if not game.is_over:
        ledger.close_round(game.round, {name: game.value(name) for name in game.players})
    return ledger.as_dict()


def round_name(round_: Json) -> str:
    """`Auction`, `SR 2` or `OR 2.1`."""
    names = {"auction": "Auction", "stock": "SR {turn}", "operating": "OR {turn}.{number}"}
    return names[round_["kind"]].format_map(round_)


class Ledger:
    """The running figures. It reads events, because one command can carry the game through several rounds."""

    def __init__(self, players: Iterable[str]) -> None:
        self.rounds: list[Json] = []
        self.income: dict[str, Counter[str]] = {name: Counter() for name in players}
        self.spending: dict[str, Counter[str]] = {name: Counter() for name in self.income}
        self.dividends: dict[str, Counter[str]] = {name: Counter() for name in self.income}
        self.prices: dict[str, int] = {}
        self.revenues: dict[str, int] = {}

    def enter(self, events: list[Json]) -> None:
        for event in events:
            for payment in event.get("payments", ()):
                self._enter_payment(payment, event)
            match event["type"]:
                case "corporation_started":
                    self.prices[event["corporation"]] = event["price"]
                case "price_moved":
                    self.prices[event["corporation"]] = event["to"]
                case "corporation_bankrupted":
                    del self.prices[event["corporation"]]
                case "routes_run" | "revenue_withheld":
                    self.revenues[event["corporation"]] = event["revenue"]
                case "round_ended":
                    self.close_round(event, event["values"])

    def _enter_payment(self, payment: Json, event: Json) -> None:
        reason, amount = payment["reason"], payment["amount"]
        if payment["payer"].startswith(PLAYER):
            self.spending[payment["payer"].removeprefix(PLAYER)][reason] += amount
        if payment["payee"].startswith(PLAYER):
            player = payment["payee"].removeprefix(PLAYER)
            self.income[player][reason] += amount
            if reason == "dividend":
                self.dividends[player][event["corporation"]] += amount

    def close_round(self, round_: Json, values: dict[str, int]) -> None:
        self.rounds.append(
            {
                **{key: round_[key] for key in ("kind", "turn", "number")},
                "name": round_name(round_),
                "values": values,
                "cash": {name: income.total() - self.spending[name].total() for name, income in self.income.items()},
                "prices": dict(self.prices),
                "revenues": self.revenues,
            }
        )
        self.revenues = {}

    def as_dict(self) -> Json:
        sums = {"income": self.income, "spending": self.spending, "dividends": self.dividends}
        plain = {key: {name: dict(counter) for name, counter in table.items()} for key, table in sums.items()}
        return {"rounds": self.rounds, **plain}
