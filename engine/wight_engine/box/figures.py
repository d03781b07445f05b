"""The numbers that house rules may change. The rules read them here, and never from the printed components."""

from dataclasses import dataclass
from typing import Final

from wight_engine.box.companies import PRIVATES
from wight_engine.box.money import BANK_SIZE, CERTIFICATE_LIMIT, STARTING_CASH
from wight_engine.box.trains import TRAINS, Train

# Where a number stands in `components()`, such as ("trains", "3+2", "price").
Place = tuple[str, ...]
Changes = tuple[tuple[Place, int], ...]

PRINTED: Final[dict[Place, int]] = {
    **{("starting_cash", str(players)): cash for players, cash in STARTING_CASH.items()},
    **{("certificate_limit", str(players)): limit for players, limit in CERTIFICATE_LIMIT.items()},
    ("bank",): BANK_SIZE,
    **{("trains", train.name, "price"): train.price for train in TRAINS.values()},
    **{("trains", train.name, "count"): train.count for train in TRAINS.values() if train.count},
    **{("privates", private.id, "value"): private.value for private in PRIVATES.values()},
    **{("privates", private.id, "income"): private.income for private in PRIVATES.values()},
}


@dataclass(frozen=True, slots=True, eq=False)
class Figures:
    changes: Changes  # those that differ from the print, in its order
    starting_cash: dict[int, int]
    certificate_limit: dict[int, int]
    bank: int
    train_price: dict[str, int]
    train_count: dict[str, int | None]
    private_value: dict[str, int]
    private_income: dict[str, int]
    new_trains: tuple[Train, ...]  # in the order of their sale; the last never runs out
    sold_before: dict[str, int]  # how many of those come before the first of each type


def figures_with(changed: dict[Place, int]) -> Figures:
    numbers = PRINTED | changed
    counts = {name: numbers.get(("trains", name, "count")) for name in TRAINS}
    new_trains = tuple([train for train in TRAINS.values() for _ in range(counts[train.name] or 1)])
    return Figures(
        changes=tuple([(place, number) for place, number in numbers.items() if number != PRINTED[place]]),
        starting_cash={players: numbers["starting_cash", str(players)] for players in STARTING_CASH},
        certificate_limit={players: numbers["certificate_limit", str(players)] for players in CERTIFICATE_LIMIT},
        bank=numbers[("bank",)],
        train_price={name: numbers["trains", name, "price"] for name in TRAINS},
        train_count=counts,
        private_value={name: numbers["privates", name, "value"] for name in PRIVATES},
        private_income={name: numbers["privates", name, "income"] for name in PRIVATES},
        new_trains=new_trains,
        sold_before={name: new_trains.index(train) for name, train in TRAINS.items()},
    )


STANDARD: Final = figures_with({})
