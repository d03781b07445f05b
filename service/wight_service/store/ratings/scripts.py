"""The script that writes ratings."""

from dataclasses import dataclass, field

from wight_service.store.script import KeyOf, Predicate


@dataclass(kw_only=True)
class SaveRatings(Predicate):
    waits_for_replicas = True

    length: int
    new_game: str = ""
    games: list[tuple[str, bytes]] = field(default_factory=list)
    ratings: list[tuple[str, bytes, float]] = field(default_factory=list)
    places: list[tuple[KeyOf, str]] = field(default_factory=list)
