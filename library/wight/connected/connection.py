"""One feed for all of a bot's games. It keeps nothing between runs: the server knows what waits for the bot."""

import logging
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache, partial
from typing import NoReturn

from wight.client import ApiError, Client
from wight.connected import invitations
from wight.connected.agenda import Agenda
from wight.connected.bot_process import BotProcess
from wight.connected.table import TURN_SECONDS, Table

POLL_SECONDS = 15
# Every game is looked at this often, whatever the feed has said.
REREAD_SECONDS = 300
RETRY_SECONDS = 2
BUSY_SECONDS = 0.1
TABLES_KEPT = 256

log = logging.getLogger(__name__)


class Connection:
    """`client` has the bot's token. With a `description`, which may be empty, the bot is listed."""

    def __init__(
        self, client: Client, bots: Sequence[BotProcess], terms: invitations.Terms, description: str | None
    ) -> None:
        self._client, self._bots, self._terms, self._description = client, bots, terms, description
        self._agenda, self._table = Agenda(), lru_cache(TABLES_KEPT)(partial(Table, client))
        self._announce_at, self._is_stopping = 0.0, False
        self._troubles: dict[str, str] = {}

    def run(self) -> NoReturn:
        """Outlasts any outage. Raises `ApiError` once the server no longer knows the token."""
        for bot in self._bots:
            threading.Thread(target=self._play, args=(bot,), daemon=True).start()
        try:
            while True:
                try:
                    self._follow()
                except ApiError as error:
                    if error.code == "unknown_token":
                        raise
                    self._table.cache_clear()  # a server that was restored is behind what the tables have seen
                    if error.code != "cursor_expired":
                        self._note_trouble("The connection", error)
                        time.sleep(RETRY_SECONDS)
        finally:
            self._is_stopping = True
            for bot in self._bots:
                bot.close()
            self._sign_off()

    def _follow(self) -> None:
        cursor = self._client.changes()["next"]  # first, so that nothing falls between the lists and the feed
        self._note_trouble("The connection", None)
        # The rated ones first, since the agenda knows a game's deadline only after a look at it.
        for game in sorted(self._client.my_games(), key=lambda game: not game["rated"]):
            if game["your_turn"] or game["your_answer"] or game.get("stand_ins"):
                self._agenda.add(game["id"])
        until, is_invited = time.monotonic() + REREAD_SECONDS, True
        while time.monotonic() < until:
            self._announce()
            is_invited = is_invited and not invitations.answer_all(self._client, self._terms_now())
            page = self._client.changes(cursor, POLL_SECONDS)
            cursor, is_invited = page["next"], is_invited or "invitations" in page
            for change in page["changes"]:
                if change["status"] != "active" and "proposal" not in change and "message" not in change:
                    log.info("Game %s: %s.", change["game"][:8], change["status"])
                self._agenda.add(change["game"], change)
            if self._agenda.is_busy:  # so that its own moves do not each cost a further request
                time.sleep(BUSY_SECONDS)

    def _terms_now(self) -> invitations.Terms:
        slowest = max(bot.slowest_seconds for bot in self._bots)
        return self._terms._replace(turn_seconds=(TURN_SECONDS + slowest) / len(self._bots))

    def _play(self, bot: BotProcess) -> None:
        while not self._is_stopping:
            (game_id, change), deadline = self._agenda.take(), None
            try:
                table = self._table(game_id)
                if change is None or table.is_called_by(change):
                    if table.attend(bot):
                        self._agenda.add(game_id)
                    deadline = table.deadline
            except ApiError as error:
                self._try_again(game_id, error)
            except Exception:  # whatever it was, the other games go on
                if not self._is_stopping:
                    log.exception("Game %s cannot be played for now.", game_id)
            finally:
                self._agenda.release(game_id, deadline)

    def _try_again(self, game_id: str, error: ApiError) -> None:
        if error.code == "stale_version":
            self._agenda.add(game_id)
        elif not error.status or error.status == 429 or error.status >= 500:
            timer = threading.Timer(RETRY_SECONDS, self._agenda.add, [game_id])
            timer.daemon = True
            timer.start()
        elif error.code not in ("not_found", "game_over", "game_abandoned", "resigned", "not_your_game"):
            log.warning("Game %s: %s", game_id, error)

    def _announce(self) -> None:
        """A bot that cannot be listed still plays."""
        if time.monotonic() < self._announce_at:
            return
        self._announce_at = time.monotonic() + POLL_SECONDS
        try:
            if self._description is None:
                self._client.withdraw_presence()
                self._announce_at = float("inf")
            else:
                self._client.announce_presence(self._description)
            self._note_trouble("The listing", None)
        except ApiError as error:
            self._note_trouble("The listing", error)

    def _sign_off(self) -> None:
        if self._description is not None:
            hasty = copy(self._client)
            hasty.timeout, hasty.patience = RETRY_SECONDS, 0
            with suppress(ApiError):
                hasty.announce_presence(self._description, online=False)

    def _note_trouble(self, what: str, error: ApiError | None) -> None:
        """Each trouble is reported once, and so is its end."""
        if error and self._troubles.get(what) != error.code:
            self._troubles[what] = error.code
            log.warning("%s has failed, and is tried again. %s", what, error)
        elif not error and what in self._troubles:
            del self._troubles[what]
            log.info("%s works again.", what)
