"""Game files to start batches from."""

from functools import cache

from wight import Batch, GameFile, play_game


@cache
def whole_game(players=("Ann", "Bob", "Cy"), revision=2):
    """Under an option and a house rule, so that a batch which lost either would show it."""
    options, house_rules, commands = ["no_skip_towns"], {"bank": 9000} if revision > 1 else {}, []
    batch = Batch(1, ["random"] * len(players), options, seed=5, revision=revision, house_rules=house_rules)
    play_game(batch, 0, commands.append)
    return GameFile(players, options, revision, commands, house_rules=house_rules)


def near_the_end(file):
    """A move number from which games are short, and still differ."""
    return len(file.commands) - 150


def last_sale(file):
    """A move number in the last stock round. The very last commands are runs, which leave nothing to choose."""
    return max(at for at, command in enumerate(file.commands) if command["type"] == "sell_shares")
