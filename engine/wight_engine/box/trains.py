"""The trains, and the phases that they start."""

from dataclasses import dataclass
from typing import Final

from wight_engine.box.tiles import RANK
from wight_engine.types import Colour
from wight_engine.wording import say


@dataclass(frozen=True, slots=True, eq=False)
class Train:
    """An M+N train calls at up to M `cities`, and counts N `extra` stops besides.

    `price` and `count` are as printed. Those of a game are in its `Figures`.
    """

    name: str
    cities: int
    extra: int
    price: int
    count: int | None
    rusted_by: str | None
    phase: int

    @property
    def one(self) -> str:
        """For a sentence: "a 2+1", but "an 8+4"."""
        if self.cities == 8:
            # Translators: one train, such as "an 8+4".
            return say("an {train}", train=self.name)
        # Translators: one train, such as "a 2+1".
        return say("a {train}", train=self.name)


class Phase:
    def __init__(self, number: int, train_limit: int, colour: Colour, operating_rounds: int) -> None:
        self.number = number
        self.train_limit = train_limit
        self.colour = colour
        self.rank = RANK[colour]
        self.operating_rounds = operating_rounds


TRAINS: Final = {
    train.name: train
    for train in (
        Train("2+1", 2, 1, price=250, count=5, rusted_by="4+2", phase=2),
        Train("3+2", 3, 2, price=300, count=4, rusted_by="6+3", phase=3),
        Train("4+2", 4, 2, price=350, count=3, rusted_by="7+4", phase=4),
        Train("5+3", 5, 3, price=400, count=2, rusted_by="8+4", phase=5),
        Train("6+3", 6, 3, price=500, count=2, rusted_by=None, phase=6),
        Train("7+4", 7, 4, price=600, count=1, rusted_by=None, phase=7),
        Train("8+4", 8, 4, price=700, count=1, rusted_by=None, phase=8),
        Train("9+5", 9, 5, price=800, count=None, rusted_by=None, phase=9),
    )
}

PHASES: Final = {
    phase.number: phase
    for phase in (
        Phase(2, train_limit=4, colour="yellow", operating_rounds=1),
        Phase(3, train_limit=4, colour="green", operating_rounds=2),
        Phase(4, train_limit=3, colour="green", operating_rounds=2),
        Phase(5, train_limit=3, colour="brown", operating_rounds=3),
        Phase(6, train_limit=2, colour="brown", operating_rounds=3),
        Phase(7, train_limit=2, colour="brown", operating_rounds=3),
        Phase(8, train_limit=2, colour="brown", operating_rounds=3),
        Phase(9, train_limit=2, colour="brown", operating_rounds=3),
    )
}

FERRY_PHASE: Final = 6  # the bank offers the FFC
FREE_MARKET_PHASE: Final = 8  # no certificate limit, and sales move no price
SOUTHERN_RAILWAY_PHASE: Final = 9
