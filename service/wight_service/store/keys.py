"""Ids, and the names of the keys. docs/internals/storage.md says what each key holds."""

import hashlib
import secrets
from dataclasses import dataclass
from enum import Enum

META = "wight:meta"
ID_LENGTH = 32
ID_PATTERN = f"[0-9a-f]{{{ID_LENGTH}}}"
# The first digits of an id choose its partition, so ids that share them can meet in one script.
HOME_DIGITS = 4


def digest(*parts: object) -> str:
    """An id that depends on the parts alone. It also keeps users' text out of keys."""
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="backslashreplace")).hexdigest()[:ID_LENGTH]


def new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)


def in_partition_of(other_id: str, own_id: str) -> str:
    """`own_id` with its first digits replaced, so that it falls in the partition of `other_id`."""
    return other_id[:HOME_DIGITS] + own_id[HOME_DIGITS:]


def channel(any_id: str) -> str:
    """Where a change to a game, job or batch is announced."""
    return f"wight:changed:{any_id}"


class Key(Enum):
    """The keys of a partition, by the names that the Lua scripts use. Braces name the script's field that ends a key.

    The stored names are part of format 1, where pending work is called `flags`.
    """

    meta = META

    log = "log:{game_id}"
    game = "game:{game_id}"
    snapshots = "snapshots:{game_id}"
    messages = "messages:{game_id}"
    jobs = "jobs:{game_id}"
    open_jobs = "open-jobs:{game_id}"
    job = "job:{job_id}"
    batch = "batch:{batch_id}"
    results = "results:{batch_id}"
    batches_of_owner = "batches-of:{owner_digest}"
    open_batches = "open-batches:{owner_digest}"
    person = "person:{person_id}"
    external = "external:{external_digest}"
    games_of_person = "games-of:{person_id}"
    lobby = "lobby:{lobby_id}"
    lobby_of_game = "lobby-of:{lobby_game}"
    lobbies_of_person = "lobbies-of:{person_id}"
    public_lobbies = "public-lobbies"
    invitations = "invitations-of:{person_id}"
    rematch = "rematch:{rematch_of}"
    listed_bots = "listed-bots"

    rated_order = "rated-order"
    rated_games = "rated-games"
    rated_of = "rated-of:{rated_id}"
    ratings = "ratings"
    ladder = "ladder"

    feed = "feed:{follower_id}"
    hooked = "hooked:{follower_id}"
    webhooks = "webhooks:{follower_id}"
    webhook = "webhook:{webhook_id}"
    deliveries = "deliveries:{webhook_id}"
    notices = "notices"
    receiver = "receiver:{address_digest}"
    receivers_host = "receiver:{host_digest}"

    listing = "listing"
    summaries = "summaries"
    facets = "facets"
    touched = "touched"
    unread = "unread"
    resident = "resident"
    makers = "makers"
    deadlines = "deadlines"
    uptime = "uptime"
    unused = "unused"
    unused_of_game = "unused:{game_id}"

    pending = "flags:{queue}"
    pending_folds = "flags:games"
    pending_moves = "flags:bots"
    pending_jobs = "flags:analysis"
    pending_batches = "flags:batches"
    pending_notices = "flags:webhooks"
    attempts = "attempts:{queue}"
    fold_attempts = "attempts:games"
    move_attempts = "attempts:bots"
    job_attempts = "attempts:analysis"
    batch_attempts = "attempts:batches"

    idempotency = "idempotency:{idempotency_id}"
    rate = "rate:{counter}"
    condition = "condition"
    confirmed = "confirmed"
    subject = "{kind_and_id}"  # whichever key a write is being confirmed for

    def __init__(self, template: str) -> None:
        self.start, _, self.field = template.removesuffix("}").partition("{")


@dataclass(frozen=True, slots=True)
class Partition:
    """The keys that share one hash tag, and so one slot of a Cluster."""

    number: int

    def key(self, *parts: str) -> str:
        return f"wight:{{{self.number}}}:{':'.join(parts)}"

    def name(self, key: Key, ending: str = "") -> str:
        """A key's full name. `ending` stands for the braces of its template."""
        return META if key is Key.meta else f"wight:{{{self.number}}}:{key.start}{ending}"

    def game(self, game_id: str) -> tuple[str, str]:
        """A game's log and its record, from which all else about it can be rebuilt."""
        return self.name(Key.log, game_id), self.name(Key.game, game_id)

    def snapshots(self, game_id: str) -> str:
        return self.name(Key.snapshots, game_id)

    def outbox(self, queue: str) -> tuple[str, str]:
        """A queue's pending work, and the attempts at it."""
        return self.name(Key.pending, queue), self.name(Key.attempts, queue)
