"""A connected bot's part in one game: its moves, and its answers to proposals."""

import logging
import time
from random import Random

from wight.bots.greedy import GreedyBot
from wight.client import ApiError, Client, Mirror
from wight.connected.bot_process import BotFailed, BotProcess
from wight.types import Change, HostedGame, ProposalType
from wight_engine import Game

# After this long a game goes behind the others that wait.
TURN_SECONDS = 0.25
# After this many failures in a row, the bot is no longer asked in that game.
MOST_FAILURES = 5

log = logging.getLogger(__name__)


def agrees_to(proposed: ProposalType, is_rated: bool, is_ahead: bool) -> bool:
    """A friendly game is for its people to do with as they like. In a rated one, a bot gives nothing away."""
    return not is_rated or (proposed == "end" and is_ahead)


class Table:
    """For one thread at a time. `deadline` is in seconds, while the game is rated and active."""

    def __init__(self, client: Client, game_id: str) -> None:
        self._client, self._id, self._mirror = client, game_id, Mirror(client)
        self._version, self._failures = -1, 0
        self._players: set[str] = set()
        self.deadline: int | None = None

    def is_called_by(self, change: Change) -> bool:
        """False if the change certainly asks nothing of the bot."""
        if change["version"] < self._version:
            return False
        called = {change["to_act"], *change.get("stand_ins", ())}
        return (
            "proposal" in change or (change["status"] == "active" and not self._players) or bool(called & self._players)
        )

    def attend(self, bot: BotProcess) -> bool:
        """Does what the game waits for, for a while, and says whether it may wait for more. Raises `ApiError`."""
        hosted: HostedGame | None = self._client.game(self._id)
        until = time.monotonic() + TURN_SECONDS
        while hosted and (hosted := self._step(hosted, bot)):
            if time.monotonic() > until:
                return True
        return False

    def _step(self, hosted: HostedGame, bot: BotProcess) -> HostedGame | None:
        """The game after the next thing that the bot has to do, or None if there is nothing."""
        seats = {number: hosted["seats"][number] for number in (hosted["you"]["seats"] if "you" in hosted else ())}
        self._version, self._players = hosted["version"], {seat["player"] for seat in seats.values()}
        deadline = hosted["deadline"] if hosted["rated"] and hosted["status"] == "active" else None
        self.deadline = deadline["seconds"] if deadline else None
        if (proposal := hosted["proposal"]) and self._players.intersection(proposal["awaited"]):
            return self._answer(hosted, proposal["type"], proposal["to"])
        if hosted["status"] != "active" or not (to_act := hosted["state"]["to_act"]):
            return None
        for number, seat in seats.items():
            if seat["stand_in"]:
                self._client.dismiss_stand_in(self._id, number)
                return self._client.game(self._id)
            if seat["player"] == to_act["player"] and not seat["bot"]:
                return self._move(hosted, number, bot)
        return None

    def _answer(self, hosted: HostedGame, proposed: ProposalType, to: int | None) -> HostedGame | None:
        is_ahead = self._is_ahead(hosted, self._mirror.position(hosted))
        if agrees_to(proposed, hosted["rated"], is_ahead):
            log.info("Game %s: agreeing to %s it.", self._id[:8], proposed)
            try:
                return self._client.propose(self._id, proposed, to, version=hosted["version"])
            except ApiError as error:
                if error.code == "stale_version" or error.status not in (403, 409, 422):
                    raise
        log.info("Game %s: declining to %s it.", self._id[:8], proposed)
        self._client.decline(self._id)
        after = self._client.game(self._id)
        return None if after["proposal"] == hosted["proposal"] else after  # if it is made again, the feed says so

    def _is_ahead(self, hosted: HostedGame, game: Game) -> bool:
        scores = game.standings()["scores"]
        playing = [seat["player"] for seat in hosted["seats"] if not seat["resigned"]]
        own = max((scores[each] for each in playing if each in self._players), default=-1)
        return all(scores[each] < own for each in playing if each not in self._players)

    def _move(self, hosted: HostedGame, seat: int, bot: BotProcess) -> HostedGame:
        game, command = self._mirror.position(hosted), None
        if self._failures < MOST_FAILURES:
            try:
                command, self._failures = bot.decide(self._id, game, hosted["stamp"]), 0
            except BotFailed as failure:
                self._failures += 1
                self._report(hosted, failure)
        if not command and self._failures >= MOST_FAILURES and hosted["rated"]:
            return self._client.resign(self._id, seat)  # or its rating would be greedy's
        command = command or GreedyBot().decide(game, Random(hosted["stamp"]))
        after = self._client.send(self._id, hosted["version"], command, hosted["stamp"])
        self._mirror.note(command, after)
        return after

    def _report(self, hosted: HostedGame, failure: BotFailed) -> None:
        if self._failures < MOST_FAILURES:
            outcome = "greedy makes this move"
        else:
            outcome = "it resigns" if hosted["rated"] else "greedy plays on until the next start"
        log.warning("Game %s, version %d: %s, since the bot %s", self._id, hosted["version"], outcome, failure)
