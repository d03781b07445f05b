"""Turns the site's actions into commands."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from typing import Any, cast

from wight.files.errors import GameFileError, quoted
from wight.files.game_file import GameFile, OnCommand
from wight.files.limits import check_actions
from wight.files.playback import OutOfTurn, Playback, check_title, coerce_integer, illegal, names
from wight.files.site.accidents import Accident, Accidents
from wight.files.site.action import all_are, copy_of, items, malformed, number, text
from wight.files.site.certificates import CERTIFICATES, PERCENT_A_SHARE
from wight.files.site.history import standing_moves
from wight.files.site.seats import id_key, read_seats
from wight.files.site.track import Track
from wight.types import Command, DividendKind, Event, Json, Route, ShareSource
from wight_engine import IllegalCommand
from wight_engine.box.companies import PRESIDENT_SHARES
from wight_engine.commands import LONGEST_PATH, MOST_ROUTES
from wight_engine.wording import say


def read_export(document: Json, on_command: OnCommand | None, limit: int) -> GameFile:
    if "title" not in document:
        raise GameFileError("invalid_file", say("The file has no `title`, which every export of 18xx.games has."))
    check_title(document["title"])
    if not isinstance(actions := document.get("actions"), list):
        raise GameFileError("invalid_file", say("The file has no list of `actions`."))
    moves = standing_moves(actions)
    check_actions(sum(move["type"] != "end_game" for _, move in moves), limit)
    _check_has_its_moves(document)
    seats, notes = read_seats(document.get("players"))
    options = _options(document.get("settings"))
    reader = Reader(Playback(list(seats.values()), options, on_command, _revision(moves)), seats)
    for id_, move in moves:
        try:
            reader.read(id_, move)
        except (IllegalCommand, OutOfTurn) as error:
            raise illegal(say("Action {number}, {type},", number=id_, type=quoted(move["type"])), error) from None
    return replace(reader.playback.file(reader.ended_early), notes=(*notes, *reader.notes))


def _check_has_its_moves(document: Json) -> None:
    """A game with no actions may be a new one, or one whose actions the site has left out."""
    status = str(document.get("status")).lower()
    if document["actions"]:
        return
    if status == "archived":
        raise GameFileError("invalid_file", say("18xx.games has archived this game, and deleted its moves."))
    if status == "finished" or document.get("result") or document.get("loaded") is False:
        message = say("The file describes a game but lacks its moves. Download the game's data from its own page.")
        raise GameFileError("invalid_file", message)


def _revision(moves: list[tuple[int, Json]]) -> int:
    """The first takes any names that the site does. The second plays alike, but lets a buyer pick a discarded train."""
    discarded = set()
    for _, move in moves:
        if move["type"] == "discard_train":
            discarded.add(id_key(move.get("train")))
        elif move["type"] == "buy_train" and id_key(move.get("train")) in discarded:
            return 2
    return 1


def _options(settings: Any) -> list[str]:
    if not isinstance(settings := settings or {}, dict):
        raise GameFileError("invalid_file", say("The file's `settings` must be an object."))
    return sorted({*names(settings.get("optional_rules") or [], say("optional rules")), "site_rules"})


class Reader:
    """Plays actions in order, and follows the copies and certificates that later ones refer to."""

    def __init__(self, playback: Playback, seats: dict[str, str]) -> None:
        self.playback, self.game, self.seats = playback, playback.game, seats
        self.ended_early = False
        self.track = Track()
        self.train_holders: dict[str, str] = {}
        self.discarded: set[str] = set()
        self.issued: set[str] = set()
        self.accidents = Accidents()
        self.last_accident: Accident | None = None
        self.notes: list[str] = []

    def read(self, id_: int, action: Json) -> None:
        """Raises `IllegalCommand`, `OutOfTurn` or `GameFileError`."""
        if action["type"] == "end_game":
            self.ended_early = True
            return
        self._check_not_stuck(id_, action)
        if self.ended_early or self.game.is_over:
            raise IllegalCommand("game_over", say("The game has already ended."))
        if action["type"] == "setup":
            raise IllegalCommand("malformed_command", say("It sets up a position by hand, and wight only plays moves."))
        if (translate := TRANSLATIONS.get(action["type"])) is None:
            raise IllegalCommand("malformed_command", say("1860 has no such action."))
        if _is_exchange(action):
            self._check_owner_is_to_act(action.get("entity"))
        else:
            self._check_actor(action.get("entity"))
        command = translate(self, action)
        events = self._play(command)
        for event in events:
            self._follow(event, action)
        accident = self.last_accident = self.accidents.met_by(command, events)
        if accident:
            if accident.stuck is None:
                raise accident.refusal(
                    say("Action {number}", number=id_), say("The game can be imported only up to the action before.")
                )
            self.notes.append(accident.at(say("Action {number}", number=id_)))

    def _check_not_stuck(self, id_: int, action: Json) -> None:
        """A file that goes on with the next player is the same game here. One in which the stuck player acts is not."""
        accident, player = self.last_accident, self.seats.get(id_key(action.get("entity")))
        if accident and player == accident.stuck and (self.game.corporation or player != self.game.player):
            raise accident.refusal(say("Action {number}", number=id_), say("Remove that action to import the game."))

    def _check_actor(self, entity: Any) -> None:
        if corporation := self.game.corporation:
            if entity != corporation:
                raise self.playback.out_of_turn(entity)
        elif (player := self.seats.get(id_key(entity), entity)) != self.game.player:
            raise self.playback.out_of_turn(player)

    def _check_owner_is_to_act(self, private: Any) -> None:
        """The site lets a private be exchanged in another's turn. The rules do not."""
        owners = [name for name, player in self.game.view()["players"].items() if private in player["privates"]]
        if owners and (self.game.corporation or owners[0] != self.game.player):
            to_act = self.game.corporation or self.game.player
            message = say(
                "{owner} exchanges {private} in {to_act}'s turn. 18xx.games allows that, and wight does not.",
                owner=owners[0],
                private=private,
                to_act=to_act,
            )
            raise OutOfTurn("not_your_turn", message)

    def _play(self, command: Command) -> list[Event]:
        while True:
            try:
                return self.playback.play(command)
            except IllegalCommand as error:
                if error.code != "bad_halts" or command["type"] != "run_routes":
                    raise
                if not self._drop_excess_halts(cast(list[Route], command["routes"])):
                    raise

    def _drop_excess_halts(self, routes: list[Route]) -> bool:
        """The site ignores `halts` when it is too many."""
        problems = self.game.quote(routes)["problems"]
        faulty = [routes[p["route"]] for p in problems if p["code"] == "bad_halts" and p["route"] is not None]
        return any(route.pop("halts", None) is not None for route in faulty)

    def _follow(self, event: Event, action: Json) -> None:
        match event["type"]:
            case "tile_laid":
                self.track.lay(event["hex"], action["tile"], event["rotation"])
            case "train_bought":
                if event["price"] != number(action, "price"):
                    raise malformed("price", say("the depot's £{price}", price=event["price"]), action["price"])
                self.train_holders[action["train"]] = event["corporation"]
                self.discarded.discard(action["train"])
            case "train_discarded":
                self.train_holders.pop(action["train"], None)
                self.discarded.add(action["train"])
            case "corporation_started":
                self.issued.add(f"{event['corporation']}_0")
            case "share_bought" | "private_exchanged":
                self.issued.add(action["shares"][0])
            case "corporation_bankrupted":
                self.issued = {name for name in self.issued if _corporation_of(name) != event["corporation"]}

    def bid(self, action: Json) -> Command:
        if action.get("company"):
            return {"type": "buy_private", "private": text(action, "company")}
        return {"type": "bid", "amount": number(action, "price")}

    def par(self, action: Json) -> Command:
        price = coerce_integer(text(action, "share_price").partition(",")[0])
        if type(price) is not int:
            raise malformed("share_price", say("a price, a row and a cell"), action["share_price"])
        return {"type": "par", "corporation": text(action, "corporation"), "price": price}

    def buy_shares(self, action: Json) -> Command:
        certificate = _certificates(action, most=1)[0]
        if _is_exchange(action):
            return {"type": "exchange_private", "private": text(action, "entity")}
        source: ShareSource = "market" if certificate in self.issued else "ipo"
        return {"type": "buy_share", "corporation": _corporation_of(certificate), "source": source}

    def sell_shares(self, action: Json) -> Command:
        certificates = _certificates(action, most=CERTIFICATES)
        if action.get("percent") is None:
            count = sum(PRESIDENT_SHARES if name.endswith("_0") else 1 for name in certificates)
        else:
            count, odd = divmod(number(action, "percent"), PERCENT_A_SHARE)
            if odd:
                raise malformed("percent", say("a multiple of {percent}", percent=PERCENT_A_SHARE), action["percent"])
        return {"type": "sell_shares", "corporation": _corporation_of(certificates[0]), "count": count}

    def lay_tile(self, action: Json) -> Command:
        copy, tile = copy_of(action, "tile")
        if hex_ := self.track.hex_of(copy):
            raise malformed("tile", say("a copy from the supply, not the one on {hex}", hex=hex_), copy)
        return {"type": "lay_tile", "hex": text(action, "hex"), "tile": tile, "rotation": number(action, "rotation")}

    def place_token(self, action: Json) -> Command:
        city, copy = copy_of(action, "city")
        if (hex_ := self.track.hex_of(copy)) is None:
            raise malformed("city", say("on a tile that lies on the map"), city)
        return {"type": "place_token", "stop": hex_ + city.removeprefix(copy)}

    def run_routes(self, action: Json) -> Command:
        routes: list[Route] = []
        for route in items(action, "routes", dict, MOST_ROUTES):
            # The site keeps a route with no connections for a train that did not run.
            if route.get("connections") is None and route.get("hexes") == []:
                continue
            if connections := items(route, "connections", list, LONGEST_PATH):
                if sum(map(len, connections)) > 2 * LONGEST_PATH or not all_are(str, chain(*connections)):
                    raise malformed("connections", say("lists of hexes, no longer than a route can be"), connections)
                nodes = items(route, "nodes", str, LONGEST_PATH) if route.get("nodes") else []
                halts = None if route.get("halts") is None else number(route, "halts")
                path = self.track.path(connections, nodes)
                routes.append({"train": copy_of(route, "train")[1], "path": path})
                if halts is not None:
                    routes[-1]["halts"] = halts
        return {"type": "run_routes", "routes": routes}

    def buy_train(self, action: Json) -> Command:
        copy, train = copy_of(action, "train")
        if seller := self.train_holders.get(copy):
            return {"type": "buy_train", "train": train, "seller": seller, "price": number(action, "price")}
        if copy in self.discarded and train == self.game.view()["depot"]["next"]:
            return {"type": "buy_train", "train": train, "discarded": True}
        return {"type": "buy_train", "train": train}


TRANSLATIONS: dict[str, Callable[[Reader, Json], Command]] = {
    "pass": lambda _, action: {"type": "pass"},
    "bid": Reader.bid,
    "par": Reader.par,
    "buy_shares": Reader.buy_shares,
    "sell_shares": Reader.sell_shares,
    "buy_company": lambda _, action: {"type": "buy_private", "private": text(action, "company")},
    "sell_company": lambda _, action: {"type": "sell_private", "private": text(action, "company")},
    "lay_tile": Reader.lay_tile,
    "place_token": Reader.place_token,
    "run_routes": Reader.run_routes,
    "dividend": lambda _, action: {"type": "dividend", "kind": cast(DividendKind, text(action, "kind"))},
    "buy_train": Reader.buy_train,
    "discard_train": lambda _, action: {"type": "discard_train", "train": copy_of(action, "train")[1]},
}


def _is_exchange(action: Json) -> bool:
    return bool(action["type"] == "buy_shares" and action.get("entity_type") == "company")


def _corporation_of(certificate: str) -> str:
    return certificate.rpartition("_")[0]


def _certificates(action: Json, most: int) -> list[str]:
    certificates = items(action, "shares", str, most)
    if len({_corporation_of(name) for name in certificates}) != 1:
        raise malformed("shares", say("certificates of one corporation"), certificates)
    return certificates
