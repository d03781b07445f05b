"""Seats a bot that runs on this machine at a table on a server.

python examples/remote_bot.py URL GAME_ID SEAT_TOKEN [BOT]
"""

import random
import sys

import wight


def play(url: str, game_id: str, token: str, name: str = "greedy") -> None:
    bot, rng = wight.load_bot(name)(), random.Random()
    with wight.Client(url, token=token) as client:
        mirror = wight.Mirror(client)
        while (table := client.wait_for_turn(game_id))["status"] == "active":
            try:
                command = bot.decide(mirror.position(table), rng)
                client.send(game_id, table["version"], command, table["stamp"])
            except wight.ApiError as error:
                if error.code != "stale_version":  # someone undid a move while the bot was thinking
                    raise
    print(table["state"]["result"] or "The game was abandoned.")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    play(*sys.argv[1:])
