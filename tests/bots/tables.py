"""Tables of every size and with every mix of options. `python -m tests.bots.tables GAMES` plays that many games."""

import sys
from collections import Counter
from itertools import combinations, product
from random import Random

from wight import OPTIONS, Batch, play_game
from wight.batches.pool import cores, play_in_order
from wight.bots.registry import BUILT_IN

# Every built-in bot, under a name that makes it quick.
QUICK = {name: name for name in BUILT_IN} | {"planner": "planner:steps=20", "expert": "expert:steps=0"}
EXCLUDED = [{"simplified_insolvency", other} for other in ("original_insolvency", "original_game")]
MIXES = [
    mix
    for size in range(len(OPTIONS) + 1)
    for mix in combinations(OPTIONS, size)
    if not any(pair <= set(mix) for pair in EXCLUDED)
]
TABLES = list(product(MIXES, (2, 3, 4)))
Random(0).shuffle(TABLES)


def play_table(index):
    """Mostly `random`; a `planner` sits at one table in a hundred."""
    options, players = TABLES[index % len(TABLES)]
    bots = Random(index).choices(["random", "greedy"], [3, 1], k=players)
    if index % 100 == 99:
        bots[0] = "planner"
    return play_game(Batch(1, bots, options), index)


if __name__ == "__main__":
    lines = play_in_order(play_table, range(int(sys.argv[1])), cores(), lambda index, code: {"error": "It died."})
    print(Counter(line.get("reason") or str(line) for line in lines))
