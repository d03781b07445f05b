"""Turns commands into the site's actions, naming the certificates and copies that the site would."""

from collections import defaultdict
from typing import assert_never

from wight.files.errors import GameFileError
from wight.files.game_file import GameFile, OnCommand
from wight.files.native import dump
from wight.files.playback import TITLE
from wight.files.site.accidents import Accidents
from wight.files.site.certificates import PERCENT_A_SHARE, PRESIDENTS, Certificates
from wight.files.site.track import TileSupply, Track
from wight.files.site.trains import Trains
from wight.types import (
    BidCommand,
    BuyPrivateCommand,
    BuyShareCommand,
    BuyTrainCommand,
    Command,
    DiscardTrainCommand,
    DividendCommand,
    Event,
    ExchangePrivateCommand,
    Json,
    LayTileCommand,
    ParCommand,
    PlaceTokenCommand,
    PricedRoute,
    PrivateExchangedEvent,
    RunRoutesCommand,
    SellPrivateCommand,
    SellSharesCommand,
    ShareBoughtEvent,
    ShareSource,
)
from wight_engine import Game, box_contents, canonical_command
from wight_engine.box.companies import PRESIDENT_SHARES
from wight_engine.house_rules import read_house_rules
from wight_engine.options import choose_rules, switched_on
from wight_engine.wording import say

# The optional rules that the site has. Under `site_rules`, each of the others is either implied or has no effect.
SITE_OPTIONS = (
    "two_player_map",
    "original_insolvency",
    "simplified_insolvency",
    "no_skip_towns",
    "original_game",
    "re_enter_hexes",
    "non_operated_full_value",
)


def write_export(file: GameFile, on_command: OnCommand | None) -> bytes:
    if read_house_rules(file.house_rules).changes:
        message = say("18xx.games has no house rules, so this game cannot go there. Export it as a wight file.")
        raise GameFileError("export_has_house_rules", message)
    if "site_rules" not in switched_on(file.options):
        message = say(
            "18xx.games plays by slightly different rules: only a game with the option site_rules can go there."
        )
        raise GameFileError("export_needs_site_rules", message)
    writer = Writer(file.start())
    game = writer.game
    actions, accidents = [], Accidents()
    for id_, command in enumerate(file.commands, 1):
        action, events = writer.write(canonical_command(command))
        if accident := accidents.met_by(command, events):
            raise accident.refusal(
                say("Command {number}", number=id_),
                say("Export the game up to the command before, or as a wight file."),
            )
        actions.append({"id": id_, **action})
        if on_command:
            on_command(command, events, game)
    finished = game.is_over or file.ended_early
    if finished and not game.is_over:
        actions.append({"id": len(actions) + 1, "type": "end_game", **writer.actor()})
    values = {str(writer.ids[name]): player["value"] for name, player in game.view()["players"].items()}
    head = {
        "id": 1,
        "title": TITLE,
        "description": "",
        "status": "finished" if finished else "active",
        "players": [{"id": id_, "name": name} for name, id_ in writer.ids.items()],
        "settings": {"optional_rules": [option for option in game.options if option in SITE_OPTIONS]},
        "result": values if finished else {},
    }
    return dump(head, "actions", actions)


class Writer:
    """Plays commands in order. Each method named after a command gives the fields of its action."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.ids = {name: seat for seat, name in enumerate(game.players, 1)}
        self.box, self.rules = box_contents(game.options), choose_rules(game.options, game.revision)
        self.certificates: defaultdict[str, Certificates] = defaultdict(Certificates)
        self.trains, self.track, self.supply = Trains(), Track(), TileSupply(game.options)
        self.before = game.view()
        self.events: list[Event] = []

    def actor(self) -> Json:
        if self.game.corporation:
            return {"entity": self.game.corporation, "entity_type": "corporation"}
        return {"entity": self.ids[self.game.player or ""], "entity_type": "player"}

    def write(self, command: Command) -> tuple[Json, list[Event]]:
        """Apply a command, and give its action and its events. Raises `IllegalCommand`."""
        # A view is expensive, and only these commands' actions depend on one.
        if command["type"] in ("buy_private", "place_token", "run_routes"):
            self.before = self.game.view()
        actor = {} if self.game.is_over else self.actor()
        self.events = self.game.apply(command)
        fields = self._fields(command)
        for event in self.events:
            if event["type"] == "corporation_bankrupted":
                del self.certificates[event["corporation"]]
            elif event["type"] == "trains_rusted":
                self.trains.rust(event["train"])
        return {"type": command["type"], **actor, **fields}, self.events

    def _fields(self, command: Command) -> Json:
        match command["type"]:
            case "pass":
                return {}
            case "bid":
                return self.bid(command)
            case "buy_private":
                return self.buy_private(command)
            case "sell_private":
                return self.sell_private(command)
            case "par":
                return self.par(command)
            case "buy_share":
                return self.buy_share(command)
            case "exchange_private":
                return self.exchange_private(command)
            case "sell_shares":
                return self.sell_shares(command)
            case "lay_tile":
                return self.lay_tile(command)
            case "place_token":
                return self.place_token(command)
            case "run_routes":
                return self.run_routes(command)
            case "dividend":
                return self.dividend(command)
            case "buy_train":
                return self.buy_train(command)
            case "discard_train":
                return self.discard_train(command)
            case "accept" | "decline":
                raise AssertionError("Under site_rules, no sale of a train asks for consent.")
        assert_never(command)

    def bid(self, command: BidCommand) -> Json:
        return {"price": command["amount"]}

    def buy_private(self, command: BuyPrivateCommand) -> Json:
        kind = "bid" if self.before["round"]["kind"] == "auction" else "buy_company"
        return {"type": kind, "company": command["private"], "price": self.box["privates"][command["private"]]["value"]}

    def sell_private(self, command: SellPrivateCommand) -> Json:
        sale = next(event for event in self.events if event["type"] == "private_sold")
        return {"type": "sell_company", "company": command["private"], "price": sale["price"]}

    def par(self, command: ParCommand) -> Json:
        corporation, price = command["corporation"], command["price"]
        start = next(event for event in self.events if event["type"] == "corporation_started")
        self.certificates[corporation].start(start["player"])
        return {"corporation": corporation, "share_price": f"{price},0,{self.box['market']['prices'].index(price)}"}

    def buy_share(self, command: BuyShareCommand) -> Json:
        return self._purchase(
            next(event for event in self.events if event["type"] == "share_bought"), command["source"]
        )

    def exchange_private(self, command: ExchangePrivateCommand) -> Json:
        purchase = self._purchase(next(event for event in self.events if event["type"] == "private_exchanged"), "ipo")
        return {**purchase, "entity": command["private"], "entity_type": "company"}

    def _purchase(self, event: ShareBoughtEvent | PrivateExchangedEvent, source: ShareSource) -> Json:
        corporation = event["corporation"]
        certificate = self.certificates[corporation].buy(event["player"], source, self.events)
        percent = PERCENT_A_SHARE * (PRESIDENT_SHARES if certificate == PRESIDENTS else 1)
        return {"type": "buy_shares", "shares": [f"{corporation}_{certificate}"], "percent": percent}

    def sell_shares(self, command: SellSharesCommand) -> Json:
        corporation, event = (
            command["corporation"],
            next(event for event in self.events if event["type"] == "shares_sold"),
        )
        sold = self.certificates[corporation].sell(event["player"], event["count"], self.events)
        shares = [f"{corporation}_{certificate}" for certificate in sold]
        fields = {"shares": shares, "percent": PERCENT_A_SHARE * event["count"]}
        # The site pays the market price unless the action gives another.
        return fields if self.trains.has_one(corporation) else {**fields, "share_price": event["price"]}

    def lay_tile(self, command: LayTileCommand) -> Json:
        hex_, rotation = command["hex"], command["rotation"]
        copy = self.supply.swap(command["tile"], self.track.copies[hex_])
        self.track.lay(hex_, copy, rotation)
        return {"hex": hex_, "tile": copy, "rotation": rotation}

    def place_token(self, command: PlaceTokenCommand) -> Json:
        hex_, index = command["stop"].split("-")
        taken = sum(
            command["stop"] in state["tokens"]
            or (not state["tokens"] and self.box["corporations"][id_]["home"] == hex_)
            for id_, state in self.before["corporations"].items()
        )
        return {"city": f"{self.track.copies[hex_]}-{index}", "slot": taken}

    def run_routes(self, command: RunRoutesCommand) -> Json:
        run = next(event for event in self.events if event["type"] == "routes_run")
        kinds = [route["train"] for route in run["routes"]]
        if run["leased"]:
            trains = [self.trains.leased(kind, self.before["depot"]["next"]) for kind in kinds]
        else:
            trains = self.trains.running(run["corporation"], kinds)
        subsidised = not self.before["building_closed"] and (self.rules.lease == "original" or not run["leased"])
        routes = [self._route(route, train, subsidised) for route, train in zip(run["routes"], trains, strict=True)]
        return {"routes": routes, "extra_revenue": 0, "subsidy": 0}

    def _route(self, route: PricedRoute, train: str, subsidised: bool) -> Json:
        stops = [step for step in route["path"] if "-" in step]
        hexes = [stop.partition("-")[0] for stop in stops]
        halts_count = subsidised and "halt" in map(self.track.kind_of, stops)
        return {
            "train": train,
            "connections": self.track.connections(route["path"]),
            "hexes": hexes,
            "revenue": route["revenue"],
            "revenue_str": "-".join(hexes),
            "subsidy": route["subsidy"],
            **({"halts": route["halts"]} if halts_count else {}),
            "nodes": stops,
        }

    def dividend(self, command: DividendCommand) -> Json:
        return {"kind": command["kind"]}

    def buy_train(self, command: BuyTrainCommand) -> Json:
        event = next(event for event in self.events if event["type"] == "train_bought")
        return {"train": self.trains.buy(event), "price": event["price"]}

    def discard_train(self, command: DiscardTrainCommand) -> Json:
        discard = next(event for event in self.events if event["type"] == "train_discarded")
        return {"train": self.trains.discard(discard["corporation"], command["train"])}
