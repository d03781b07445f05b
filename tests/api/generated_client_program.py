"""A program on the generated client. `test_generated_client.py` runs it with the address of a server."""

import json
import sys
from datetime import datetime

import httpx
from generated import Client, models
from generated.api.batches import create_batch, read_batch, read_results
from generated.api.files import draw_board, draw_board_as_png
from generated.api.games import create_game, read_game
from generated.api.moves import read_log

server = Client(sys.argv[1], raise_on_unexpected_status=True, httpx_args={"trust_env": False})
game = create_game.sync(client=server, body=models.NewGame(players=["Ann", "Bob"]))
assert isinstance(game.created_at, datetime)
assert {type(offer) for offer in game.legal} == {models.BidOffer, models.PassOffer}
assert read_game.sync("0" * 32, client=server).code is models.ProblemCode.NOT_FOUND
assert draw_board.sync(game.id, client=server).startswith("<svg")
assert draw_board_as_png.sync(game.id, client=server).payload.read(4) == b"\x89PNG"

batch = create_batch.sync(client=server, body=models.NewBatch(games=1, bots=["random", "random"]))
while not batch.summary:
    batch = read_batch.sync(batch.id, client=server, wait=10)
result = models.BatchResult.from_dict(json.loads(read_results.sync(batch.id, client=server)))
assert isinstance(result.reason, models.ResultReason)


def later_release(status, body):
    transport = httpx.MockTransport(lambda _: httpx.Response(status, json=body))
    return Client(sys.argv[1], httpx_args={"transport": transport})


problem = {"type": "about:blank", "title": "Forbidden", "status": 403, "code": "flooded", "detail": "", "depth": 2}
problem["params"] = {"metres": 2}
assert read_game.sync(game.id, client=later_release(403, problem)).code == "flooded"

changed = game.to_dict() | {"deadline": {"seconds": 1, "then": "flood"}}
changed["state"]["result"] = {"reason": "flood", "scores": {}, "winners": []}
read = read_game.sync(game.id, client=later_release(200, changed))
assert (read.deadline.then, read.state.result.reason) == ("flood", "flood")

log = read_log.sync(game.id, client=server).to_dict()
log["entries"][0] |= {"kind": "flood", "by": "sea"}
log["entries"][0]["events"].append({"type": "flooded", "text": "The sea came in."})
(entry,) = read_log.sync(game.id, client=later_release(200, log)).entries
assert (type(entry.events[0]), type(entry.events[-1])) == (models.GameStartedEvent, models.OtherEvent)
assert (entry.kind, entry.by, entry.events[-1].text) == ("flood", "sea", "The sea came in.")
