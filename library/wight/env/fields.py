"""Where each fact stands in an observation, and the unit that it is counted in."""

from typing import Final

from wight.env.actions import ACTIONS, CITIES
from wight_engine.box.companies import CHARTERS, PRIVATES, SHARES
from wight_engine.box.hexes import PRINTED_HEXES
from wight_engine.box.money import STARTING_CASH
from wight_engine.box.trains import TRAINS
from wight_engine.rules.auction import ITEMS
from wight_engine.rules.flow import STEPS

SEATS: Final = max(STARTING_CASH)
# A row for each corporation, and a last one that repeats whichever is acting.
ACTING_ROW: Final = len(CHARTERS)
ROWS: Final = ACTING_ROW + 1
# Whether track crosses each of the six edges; the colour; the numbers of cities, towns and halts; their revenue.
HEX_UNITS: Final = (1, 1, 1, 1, 1, 1, 3, 2, 2, 2, 100)
HIGHEST: Final = 100.0  # in units: only house rules can reach it

FIELDS: Final[dict[str, slice]] = {}
UNITS: Final[list[int]] = []


def _field(name: str, size: int = 1, *units: int) -> int:
    start = len(UNITS)
    UNITS.extend(list(units or (1,)) * size)
    FIELDS[name] = slice(start, len(UNITS))
    return start


STEP: Final = _field("step", len(STEPS))
TURN: Final = _field("turn", 1, 10)
ROUNDS_LEFT: Final = _field("rounds_left", 1, 2)
PHASE: Final = _field("phase", 1, 9)
BUILDING_CLOSED: Final = _field("building_closed")
NATIONALISATION: Final = _field("nationalisation")
ENDING: Final = _field("ending")
AUCTION_ITEMS: Final = _field("auction_items", len(ITEMS))
BID: Final = _field("bid", 1, 100)
BANK_PRIVATES: Final = _field("bank_privates", len(PRIVATES))
PASSES: Final = _field("passes", 1, SEATS)
HAS_BOUGHT: Final = _field("has_bought")
HAS_SOLD: Final = _field("has_sold")
TILES_LAID: Final = _field("tiles_laid")
SUBSIDY: Final = _field("subsidy", 1, 100)
NEXT_TRAIN: Final = _field("next_train", len(TRAINS))
TRAINS_LEFT: Final = _field("trains_left", 1, 5)
TRAIN_PRICE: Final = _field("train_price", 1, 1000)
DISCARDED: Final = _field("discarded", len(TRAINS))
ASKED_OF: Final = _field("asked_of", len(CHARTERS))
ASKED_TRAIN: Final = _field("asked_train", len(TRAINS))
ASKED_PRICE: Final = _field("asked_price", 1, 1000)

SEATED: Final = _field("seated", SEATS)
TO_ACT: Final = _field("to_act", SEATS)
PRIORITY: Final = _field("priority", SEATS)
BIDDER: Final = _field("bidder", SEATS)
PASSED: Final = _field("passed", SEATS)
CASH: Final = _field("cash", SEATS, 1000)
VALUE: Final = _field("value", SEATS, 5000)
CERTIFICATES: Final = _field("certificates", SEATS, 20)
OWNED_PRIVATES: Final = _field("privates", SEATS * len(PRIVATES))

ACTING: Final = _field("acting", ROWS)
YET_TO_OPERATE: Final = _field("yet_to_operate", ROWS)
MARKET_RANK: Final = _field("market_rank", ROWS, len(CHARTERS))
SOLD: Final = _field("sold", ROWS)
HELD: Final = _field("shares", ROWS * SEATS, SHARES)
PRESIDENT: Final = _field("president", ROWS * SEATS)
IPO: Final = _field("ipo", ROWS, SHARES)
MARKET: Final = _field("market", ROWS, SHARES)
PAR: Final = _field("par", ROWS, 100)
PRICE: Final = _field("price", ROWS, 200)
TREASURY: Final = _field("treasury", ROWS, 1000)
REVENUE: Final = _field("revenue", ROWS, 300)
OWNED_TRAINS: Final = _field("trains", ROWS * len(TRAINS), 2)
FLOATED: Final = _field("floated", ROWS)
OPERATED: Final = _field("operated", ROWS)
INSOLVENT: Final = _field("insolvent", ROWS)
BANKRUPT: Final = _field("bankrupt", ROWS)
NATIONALISED: Final = _field("nationalised", ROWS)

AMOUNT: Final = _field("amount", 1, 200)
CHOSEN: Final = _field("chosen", len(ACTIONS))

TOKENS: Final = _field("tokens", len(CHARTERS) * len(CITIES))
HEXES: Final = _field("hexes", len(PRINTED_HEXES), *HEX_UNITS)
