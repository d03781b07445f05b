"""The server's answers about people and lobbies."""

from typing import NotRequired, TypedDict

from wight.types.hosted import Deadline, ListedGame
from wight_engine.types import HouseRules, Json


class Person(TypedDict):
    id: str
    name: str
    created_at: str
    devices: int


class NewPerson(Person):
    token: str


class PersonalGame(ListedGame):
    your_turn: bool
    seats: list[int]
    host: bool


class Member(TypedDict):
    id: str
    name: str


class Lobby(TypedDict):
    id: str
    version: int
    name: str | None
    metadata: Json
    size: int
    options: list[str]
    house_rules: HouseRules
    advice: bool
    deadline: Deadline | None
    public: bool
    host: str | None
    members: list[Member]
    bots: list[str]
    game: str | None
    created_at: str
    expires_at: str


class NewLobby(Lobby):
    token: NotRequired[str]
