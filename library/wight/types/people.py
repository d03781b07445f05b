"""The server's answers about people."""

from typing import TypedDict

from wight.types.hosted import ListedGame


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
