"""Setting up a game."""

import unicodedata
from collections.abc import Iterable

from wight_engine.board.board import empty_board
from wight_engine.box.companies import CHARTERS
from wight_engine.box.money import STARTING_CASH
from wight_engine.box.switches import Rules
from wight_engine.box.trains import PHASES
from wight_engine.errors import InvalidSetup, quoted
from wight_engine.house_rules import as_data, check_bank_can_pay
from wight_engine.log import Log
from wight_engine.rules.auction import ITEMS
from wight_engine.rules.payments import BANK, pay
from wight_engine.state import Auction, Corporation, Player, State
from wight_engine.wording import say

MAX_NAME_LENGTH = 40
# Controls, halves of surrogate pairs and line breaks; and the marks that reorder the text after a name.
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def set_up(names: Iterable[str], rules: Rules, log: Log | None = None) -> State:
    """The state before the first bid. Raises `InvalidSetup`."""
    players = [Player(seat, name, cash=0) for seat, name in enumerate(_checked(names, rules.revision))]
    corporations = {name: Corporation(name, charter, [0] * len(players)) for name, charter in CHARTERS.items()}
    state = State(rules, players, corporations, empty_board(rules.two_player_map), PHASES[2], Auction(ITEMS, 0))
    check_bank_can_pay(rules.figures, len(players))
    state.log = log
    for player in players:
        pay(state, BANK, player, rules.figures.starting_cash[len(players)], "starting_cash")
    if log:
        log.record(
            {
                "type": "game_started",
                "players": [player.name for player in players],
                "options": list(rules.options),
                "payments": log.take_payments(),
            }
            | ({"house_rules": as_data(rules.figures)} if rules.figures.changes else {})
        )
        log.record({"type": "round_started", "kind": "auction", "turn": 1, "number": 1})
    return state


def appearance(name: str) -> str:
    """Equal for names that a reader cannot tell apart: by case, spacing, invisible marks or Unicode composition."""
    visible = "".join([letter for letter in name if unicodedata.category(letter) != "Cf"])
    return unicodedata.normalize("NFC", " ".join(visible.split()).casefold())


def _checked(players: Iterable[str], revision: int) -> list[str]:
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise InvalidSetup("bad_players", say("The players must be a list of names."))
    names = list(players)
    if len(names) not in STARTING_CASH:
        raise InvalidSetup("bad_players", say("1860 is for 2 to 4 players, not {count}.", count=len(names)))
    taken = set()
    for name in names:
        _check_name(name)
        # Revision 1 took names that differ only by inner spaces or invisible marks, and its games still open.
        seen_as = appearance(name) if revision > 1 else unicodedata.normalize("NFC", name.strip().casefold())
        if seen_as in taken:
            raise InvalidSetup("bad_players", say("Two players are called {name}.", name=quoted(name)))
        taken.add(seen_as)
    return [str.__str__(name) for name in names]


def _check_name(name: object) -> None:
    if not isinstance(name, str):
        raise InvalidSetup("bad_players", say("A player's name must be text, not {name}.", name=quoted(name)))
    if len(name) > (most := MAX_NAME_LENGTH):
        raise InvalidSetup(
            "bad_players", say("The name {name} has more than {most} characters.", name=quoted(name), most=most)
        )
    if all(letter.isspace() or unicodedata.category(letter) == "Cf" for letter in name):
        raise InvalidSetup("bad_players", say("A player's name must not be empty."))
    if any(unicodedata.category(c) in _UNPRINTABLE or unicodedata.bidirectional(c) in _REORDERING for c in name):
        raise InvalidSetup("bad_players", say("The name {name} has a control character.", name=quoted(name)))
