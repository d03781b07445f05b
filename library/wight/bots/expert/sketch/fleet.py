"""A corporation's trains as one number: a hexadecimal digit for each, its count of cities, the biggest last.

So 0x245 is a 5+3, a 4+2 and a 2+1, and 0 is no train at all.
"""

from collections.abc import Iterable
from typing import Final

from wight_engine.box.trains import TRAINS, Train

TRAIN_OF_SIZE: Final = {train.cities: train for train in TRAINS.values()}
LARGEST: Final = 9


def fleet_of(trains: Iterable[Train]) -> int:
    fleet = 0
    for train in trains:
        fleet = with_train(fleet, train.cities)
    return fleet


def trains_of(fleet: int) -> tuple[Train, ...]:
    """The smallest first, as the engine keeps them."""
    return (*trains_of(others(fleet)), TRAIN_OF_SIZE[biggest(fleet)]) if fleet else ()


def biggest(fleet: int) -> int:
    return fleet & 15


def others(fleet: int) -> int:
    """All but the biggest."""
    return fleet >> 4


def smallest(fleet: int) -> int:
    while others(fleet):
        fleet = others(fleet)
    return fleet


def has_room(fleet: int, limit: int) -> bool:
    return not fleet >> 4 * (limit - 1)


def with_train(fleet: int, size: int) -> int:
    if size >= biggest(fleet):
        return fleet << 4 | size
    return with_train(others(fleet), size) << 4 | biggest(fleet)


def without_train(fleet: int, size: int) -> int:
    if biggest(fleet) <= size:
        return others(fleet)
    return without_train(others(fleet), size) << 4 | biggest(fleet)


def bigger_than(fleet: int, size: int) -> int:
    if biggest(fleet) <= size:
        return 0
    return bigger_than(others(fleet), size) << 4 | biggest(fleet)
