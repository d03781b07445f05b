"""`make ladder-run`: two connected bots and an installed one play rated games, and both sides are killed meanwhile."""

import shutil
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import combinations, cycle, islice
from pathlib import Path

import click

from tests.harness.connected import ConnectedBot
from tests.harness.processes import eventually, unwind_on_signals
from tests.harness.service import RunningService
from wight import Client


def ladder_run(folder, games, installed, connected, say=lambda _: None, seconds=7200, cut_short=None):
    """The bots are named from the strongest down. Gives the ladder, and the wins by (winner, loser).

    `cut_short` is called after the kills, and makes the connected bots fail, so that they resign.
    """
    with ExitStack() as stack:
        service = stack.enter_context(RunningService(folder / "service", sweep_seconds=1, worker_processes=1))
        bots = [
            stack.enter_context(ConnectedBot(folder / f"bot-{n}", service.url, bot, "--name", f"Connected {n}"))
            for n, bot in enumerate(connected, 1)
        ]
        client = stack.enter_context(Client(service.url))
        ids = [bot.ids[0] for bot in bots]
        eventually(lambda: {bot["id"] for bot in client.connected_bots() if bot["online"]} == set(ids), "the listing")

        started = []
        for pair in islice(cycle(combinations([installed, *ids], 2)), games):
            seated, invited = [each for each in pair if each == installed], [each for each in pair if each in ids]
            started.append(
                client.wait_for_start(client.open_lobby(2, (), seated, invite=invited, rated=True)["id"], 60)
            )

        def versions():
            return [client.game(game_id)["version"] for game_id in started]

        def active():
            return list(client.games("active"))

        for what, victim in (("the server", service), ("a bot", bots[0])):
            goal = sum(versions()) + 10 * games
            _wait(lambda goal=goal: sum(versions()) >= goal, "some moves", seconds)
            before, under_way = versions(), len(active())
            assert under_way, "the games ended before the kill"
            victim.kill()
            victim.start()
            assert all(now >= then for now, then in zip(versions(), before, strict=True)), "a move was lost"
            say(f"Killed {what} after {sum(before):,} moves, with {under_way} games under way.")
        if cut_short:
            cut_short()
        _wait(lambda: not active(), "the games to end", seconds)
        eventually(lambda: sum(each["rating"]["games"] for each in client.ratings()) == 2 * games, "the ratings")

        assert bots[0].ids == [ids[0]] * 2 and bots[1].ids == [ids[1]], "a bot was not the same person throughout"
        wins = Counter()
        for game in map(client.game, started):
            assert any(seat["resigned"] for seat in game["seats"]) == bool(cut_short)
            if len(winners := game["state"]["result"]["winners"]) == 1:
                wins[winners[0], next(each for each in game["players"] if each not in winners)] += 1
        assert cut_short or not any("greedy makes this move" in bot.output for bot in bots)
        return list(client.ratings()), wins


def _wait(condition, what, seconds):
    """It asks seldom, so as to leave the machine to the bots."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}."
        time.sleep(2)


@click.command()
@click.option("--games", type=click.IntRange(3), default=30, show_default=True, help="A third for each pair.")
@click.option("--installed", default="expert", show_default=True, help="The server's bot, which is to come first.")
@click.option("--connected", nargs=2, default=("greedy", "random"), show_default=True, help="The stronger first.")
def main(games, installed, connected):
    """Two connected bots and an installed one play rated games on loopback. The server and a bot are each killed."""
    unwind_on_signals()
    folder = Path(tempfile.mkdtemp(prefix="wight-ladder-"))
    click.echo(f"Connected 1 is {connected[0]}, and 2 is {connected[1]}. If the run fails, the logs stay in {folder}.")
    ladder, wins = ladder_run(folder, games, installed, connected, click.echo)
    for (winner, loser), count in wins.most_common():
        click.echo(f"{winner} beat {loser} {count} times.")
    for each in ladder:
        click.echo(
            "{name}: {value:.0f} ± {deviation:.0f}, in {games} games".format(name=each["name"], **each["rating"])
        )
    if [each["name"].lower() for each in ladder] != [installed, "connected 1", "connected 2"]:
        raise click.ClickException("The ladder does not have them in that order.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
