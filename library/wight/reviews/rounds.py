"""Values, prices and revenues round by round, and where each player's money came from."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from wight.files.game_file import GameFile, OnCommand
from wight.languages import ENGLISH, in_language
from wight.types import Command, Event, Payment, PaymentReason, Round, RoundKind, RoundStatistics, Statistics
from wight_engine import Game
from wight_engine.wording import template

PLAYER = "player:"
ROUND_NAMES: dict[RoundKind, str] = {
    "auction": template("Auction"),
    # Translators: short for stock round.
    "stock": template("SR {turn}"),
    # Translators: short for operating round.
    "operating": template("OR {turn}.{number}"),
}


def statistics(file: GameFile, on_command: OnCommand | None = None, *, language: str = ENGLISH) -> Statistics:
    """Play a game, passing each command to `on_command`, and give its figures as JSON data.

    `rounds` has the players' `values` and `cash` and the corporations' `prices` and `revenues` at the end of
    each round; the round under way has the latest. By player, `income` and `spending` are sums by the reason
    of the payment, and `dividends` are sums by corporation.
    """
    ledger = Ledger(file.players)
    ledger.enter(file.start().opening_events())

    def enter(command: Command, events: list[Event], game: Game) -> None:
        ledger.enter(events)
        if on_command:
            on_command(command, events, game)

    game = file.play(enter)
    if not game.is_over:
        ledger.close_round(game.round, {name: game.value(name) for name in game.players})
    return in_language(ledger.as_dict(), language)


def round_name(round_: Round) -> str:
    """`Auction`, `SR 2` or `OR 2.1`."""
    return ROUND_NAMES[round_["kind"]].format(turn=round_["turn"], number=round_["number"])


class Ledger:
    """The running figures. It reads events, because one command can carry the game through several rounds."""

    def __init__(self, players: Iterable[str]) -> None:
        self.rounds: list[RoundStatistics] = []
        self.income: dict[str, Counter[PaymentReason]] = {name: Counter() for name in players}
        self.spending: dict[str, Counter[PaymentReason]] = {name: Counter() for name in self.income}
        self.dividends: dict[str, Counter[str]] = {name: Counter() for name in self.income}
        self.prices: dict[str, int] = {}
        self.revenues: dict[str, int] = {}

    def enter(self, events: list[Event]) -> None:
        for event in events:
            for payment in cast(list[Payment], event.get("payments", [])):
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

    def _enter_payment(self, payment: Payment, event: Event) -> None:
        reason, amount = payment["reason"], payment["amount"]
        if payment["payer"].startswith(PLAYER):
            self.spending[payment["payer"].removeprefix(PLAYER)][reason] += amount
        if payment["payee"].startswith(PLAYER):
            player = payment["payee"].removeprefix(PLAYER)
            self.income[player][reason] += amount
            if reason == "dividend" and event["type"] == "dividend_paid":
                self.dividends[player][event["corporation"]] += amount

    def close_round(self, round_: Round, values: dict[str, int]) -> None:
        self.rounds.append(
            {
                "kind": round_["kind"],
                "turn": round_["turn"],
                "number": round_["number"],
                "name": round_name(round_),
                "values": values,
                "cash": {name: income.total() - self.spending[name].total() for name, income in self.income.items()},
                "prices": dict(self.prices),
                "revenues": self.revenues,
            }
        )
        self.revenues = {}

    def as_dict(self) -> Statistics:
        return {
            "rounds": self.rounds,
            "income": {name: dict(sums) for name, sums in self.income.items()},
            "spending": {name: dict(sums) for name, sums in self.spending.items()},
            "dividends": {name: dict(sums) for name, sums in self.dividends.items()},
        }
