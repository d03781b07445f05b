"""Making a game: a new one, a fork of another, or one from a file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple, NotRequired, TypedDict

from wight.types import Deadline
from wight_engine import Game
from wight_engine.types import HouseRules, Json
from wight_engine.wording import say
from wight_service.actions import access, advice, bots, metadata
from wight_service.actions.access import RequestKey
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.hosted_game import HostedGame
from wight_service.model.records import Record
from wight_service.model.seats import Resignation
from wight_service.model.stamps import new_stamp
from wight_service.model.tokens import Tokens
from wight_service.service import Service
from wight_service.store.idempotency import Idempotency
from wight_service.store.keys import in_partition_of, new_id
from wight_service.store.log.entries import History
from wight_service.store.log.file_history import opening_history


class About(TypedDict, total=False):
    name: str | None
    metadata: Json
    deadline: Deadline
    advice: bool


class NewGame(About):
    players: list[str]
    options: NotRequired[list[str]]
    house_rules: NotRequired[HouseRules]
    bots: NotRequired[dict[str, str]]
    people: NotRequired[dict[str, str]]


class NewFork(About, total=False):
    at: int
    bots: dict[str, str]
    people: dict[str, str]


# Gives a new record what the request asked for besides its seats.
Configure = Callable[[Record], Record]


class Created(NamedTuple):
    hosted: HostedGame
    tokens: Tokens


def create(service: Service, credentials: Credentials, new: NewGame, key: RequestKey | None = None) -> Created:
    """Raises Refusal, InvalidSetup or Unavailable."""
    (owner, maker, configure), seated = _admit(service, credentials, new, new.get("people")), new.get("bots", {})
    history = opening_history(Game(new["players"], new.get("options", ()), house_rules=new.get("house_rules")))
    bots.require_installed(seated.values())
    return host(service, lambda: history, seated, owner, access.idempotency(credentials, key, new), configure, maker)


def fork(
    service: Service, credentials: Credentials, game_id: str, new: NewFork, key: RequestKey | None = None
) -> Created:
    """A copy of a game's log, with its own tokens and only the bots named. Raises Refusal or Unavailable."""
    (owner, maker, configure), seated = _admit(service, credentials, new, new.get("people")), new.get("bots", {})
    bots.require_installed(seated.values())
    idempotency = access.idempotency(credentials, key, new)

    @cache
    def history() -> History:
        return service.hosted_games.history(game_id, new.get("at"))

    def configure_fork(record: Record) -> Record:
        record = advice.inherited(service, replace(configure(record), forked_at=history().position.version), game_id)
        advice.require_bots_allowed(service, record, seated or (record.clock and record.clock.stand_in))
        return record

    return host(service, history, seated, owner, idempotency, configure_fork, maker)


def import_file(
    service: Service,
    credentials: Credentials,
    upload: Callable[[], bytes],
    read: Callable[[bytes, int], tuple[History, Sequence[str]]],
    key: RequestKey | None = None,
) -> tuple[Created, Sequence[str]]:
    """The game, and any notes on its file. Raises Refusal, GameFileError or Unavailable.

    `upload` is called only once the caller is admitted. `read` does what `file_history` does.
    """
    owner, maker, configure = _admit(service, credentials, {})
    data, notes = upload(), list[str]()

    def history() -> History:
        made, notes[:] = read(data, service.settings.max_entries)
        return made

    return host(service, history, {}, owner, access.idempotency(credentials, key, data), configure, maker), notes


def host(
    service: Service,
    history: Callable[[], History],
    seated: Mapping[str, str],
    owner: str | None = None,
    idempotency: Idempotency | None = None,
    configure: Configure = lambda record: record,
    maker: int | None = None,
) -> Created:
    """Stores a game whole or not at all, for a caller who is already admitted.

    A repeat gives the first game, with fresh tokens as well as the old ones, and does not call `history`.
    """
    if idempotency and (first_id := idempotency.recall(service.database, idempotency.id)):
        tokens = service.hosted_games.read(first_id).record.new_tokens()
        return Created(service.games.change(first_id, lambda hosted: hosted.record.with_tokens(tokens)), tokens)
    game_id = in_partition_of(idempotency.id, new_id()) if idempotency else new_id()
    service.memory.require_room(game_id)
    access.require_under_cap(service, owner, maker, game_id)
    made = history()
    if len(made.entries) > (most := service.settings.max_entries):
        raise Refusal("too_many_actions", say("A game's log may have {most:,} entries at most.", most=most))
    record = configure(Record.new(made.position.game.players, seated, owner, idempotency.id if idempotency else None))
    if made.position.game.is_over:  # in a copy that can be played on, everyone plays
        record = replace(record, resignations=[Resignation(each, made.position.version) for each in made.resigned])
    if made.ended_early:
        record = replace(record, ended_early_version=made.position.version)
    tokens = record.new_tokens()
    hosted = HostedGame(game_id, record.with_tokens(tokens), new_stamp(), made.position)
    if service.games.insert(hosted, made.entries, idempotency, maker=maker):
        return Created(hosted, tokens)
    # A simultaneous repeat came first, and is recalled.
    return host(service, history, seated, owner, idempotency, configure, maker)


def _admit(
    service: Service, credentials: Credentials, about: About, people: Mapping[str, str] | None = None
) -> tuple[str | None, int | None, Configure]:
    """Checks that the caller may create this game, and gives its owner and maker. A person who asks is its host."""
    owner, person = access.admit_creator(service, credentials), permissions.person(credentials)
    kept = metadata.checked(service.settings, about.get("metadata"))
    bots.require_stand_in(deadline := about.get("deadline"))

    def configure(record: Record) -> Record:
        if person:  # only now, since a repeat makes no further game
            access.require_room_for_game(service, person)
        for each in (people or {}).values():
            access.require_room_for_game(service, access.person_of_key(service, credentials, each).id)
        record = replace(record.with_people(people or {}).with_deadline(deadline), advice=about.get("advice", True))
        return replace(record, host_person=person, name=about.get("name"), metadata=kept)

    return owner, access.maker(service, credentials), configure
