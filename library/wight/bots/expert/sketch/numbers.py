"""The numbers of one game, in lists. Trains go by their size, and corporations and privates by their place."""

from typing import Final

from wight.bots.expert.sketch.fleet import LARGEST, TRAIN_OF_SIZE
from wight_engine.box.companies import CHARTERS, FERRY, LAYERS, PRIVATES
from wight_engine.box.money import PAR_PRICES, PRICES
from wight_engine.box.trains import PHASES, TRAINS
from wight_engine.rules.operating.depot import rusts_at
from wight_engine.state import State

CORPORATION_IDS: Final = list(CHARTERS)
PRIVATE_IDS: Final = list(PRIVATES)
THE_FERRY: Final = PRIVATE_IDS.index(FERRY)
NOBODY: Final = -1
NEVER: Final = 1_000_000

PRICE_AT: Final = list(PRICES)
CELL_OF: Final = [PRICES.index(price) if price in PRICES else 0 for price in range(PRICES[-1] + 1)]
TOP_CELL: Final = len(PRICES) - 1
LAYER: Final = [charter.layer for charter in CHARTERS.values()]
PARS: Final = [[p for p in PAR_PRICES if LAYERS[n].lowest_par <= p <= LAYERS[n].highest_par] for n in LAYER]
EXCHANGES_FOR: Final = [
    CORPORATION_IDS.index(p.exchanges_for) if p.exchanges_for else NOBODY for p in PRIVATES.values()
]
# For each corporation, the bit of its private in a set of privates.
PRIVATE_BIT: Final = [1 << EXCHANGES_FOR.index(n) if n in EXCHANGES_FOR else 0 for n in range(len(CHARTERS))]

# By phase, which has the number of the size of train that starts it.
_PHASES: Final = [PHASES[max(number, min(PHASES))] for number in range(LARGEST + 1)]
TRAIN_LIMIT: Final = [phase.train_limit for phase in _PHASES]
ROUNDS: Final = [phase.operating_rounds for phase in _PHASES]
COLOUR: Final = [["yellow", "green", "brown"].index(phase.colour) for phase in _PHASES]
_RUSTED: Final = {TRAINS[train.rusted_by].cities: train.cities for train in TRAINS.values() if train.rusted_by}
RUSTS: Final = [_RUSTED.get(size, 0) for size in range(LARGEST + 1)]


class Numbers:
    """What house rules and options may change."""

    def __init__(self, state: State) -> None:
        figures = state.rules.figures
        self.bank = figures.bank
        self.certificate_limit = figures.certificate_limit[len(state.players)]
        self.private_value = [figures.private_value[private] for private in PRIVATE_IDS]
        self.private_income = [figures.private_income[private] for private in PRIVATE_IDS]
        self.new_trains = [train.cities for train in figures.new_trains]
        self.train_price = [0] * (LARGEST + 1)
        self.rusts_at = [NEVER] * (LARGEST + 1)
        for size, train in TRAIN_OF_SIZE.items():
            self.train_price[size] = figures.train_price[train.name]
            self.rusts_at[size] = rusts_at(state, train) or NEVER
        self.lease_is_halved = state.rules.lease == "original"
        self.last_to_run = 0 if state.rules.last_two_run else 2
