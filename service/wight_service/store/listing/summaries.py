"""A game's summary as it is stored. It stays in Redis when the game is archived, so its people take little room.

`people` becomes a list: their ids, each once, in one string of base 85; and then the number of the id that is the
host's, of the one to act, and of each seat's.
"""

from base64 import b85decode, b85encode

import orjson

from wight_engine.types import Json
from wight_service.store.keys import ID_LENGTH


def encode_summary(summary: Json) -> bytes:
    if people := summary.get("people"):
        roles = [people["host"], people["to_act"], *people["seats"]]
        ids = list(dict.fromkeys(filter(None, roles)))
        numbers = [ids.index(each) if each else None for each in roles]
        summary = summary | {"people": [b85encode(bytes.fromhex("".join(ids))).decode(), *numbers]}
    return orjson.dumps(summary)


def decode_summary(stored: bytes) -> Json:
    summary: Json = orjson.loads(stored)
    if "people" in summary:
        packed, *numbers = summary["people"]
        ids = b85decode(packed).hex(" ", ID_LENGTH // 2).split()
        host, to_act, *seats = (None if number is None else ids[number] for number in numbers)
        summary["people"] = {"host": host, "seats": seats, "to_act": to_act}
    return summary
