"""The lines of a backup for rated games, in the order of their counting. The ratings are rebuilt from them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from wight_engine.types import Json
from wight_service.admin.ratings import AT_ONCE
from wight_service.model.ratings import RatedGame
from wight_service.service import Service
from wight_service.store.ratings.records import decode_game


@dataclass(frozen=True)
class RatedLine:
    kind: ClassVar[str] = "rated"
    game: RatedGame

    @classmethod
    def parse(cls, line: Json) -> Self:
        return cls(decode_game(line["record"].encode()))

    def write(self, service: Service) -> None:
        service.ratings.append(self.game)


def rated_lines(service: Service, report: Callable[[str, str], None]) -> Iterator[Json]:
    start = 0
    while games := service.ratings.in_order(start, AT_ONCE):
        for game_id, stored in games:
            try:
                yield {"kind": "rated", "id": decode_game(stored).id, "record": stored.decode()}
            except (ValueError, KeyError, TypeError, AttributeError):  # or no restore would take the file
                report(game_id, "Its rated result is lost or damaged.")
        start += len(games)
