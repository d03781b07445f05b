"""A club that follows every game of a fault run, through its feed and through a webhook."""

import threading

from standardwebhooks import Webhook

from tests.harness.processes import eventually


class Following:
    def __init__(self, caller, receiver):
        self._caller, self._receiver = caller, receiver
        self._signer = Webhook(caller.create("/v1/webhooks", {"url": receiver.url})["secret"])
        self._pages, self._turns, self._expiries = [caller.get("/v1/changes")], [], 0
        self._told, self._verified, self._lock = set(), 0, threading.Lock()

    def read_until(self, stopped):
        while not stopped.is_set():
            self._read(wait=2)

    def await_notice(self, game, stopped):
        """Lets this turn last until the webhook has told of it."""
        player, version = game["state"]["to_act"]["player"], game["version"]
        entries = self._caller.get(f"/v1/games/{game['id']}/log", after=version - 25)["entries"]
        began = max((each["version"] for each in entries if each["player"] != player), default=version - 25)
        wanted = {(game["id"], "turn", each) for each in range(began, version + 1)}
        eventually(lambda: wanted & self._notices() or stopped.is_set(), f"a notice of one of {wanted}")
        self._turns.append(wanted)

    def check(self, paths):
        """The feed had every version of these games, in order, and the webhook each ending."""
        games = [self._caller.get(path) for path in paths]
        while self._read(wait=0):
            pass
        for game in games:
            changes = [each for page in self._pages for each in page["changes"] if each["game"] == game["id"]]
            assert [each["version"] for each in changes] == list(range(game["version"] + 1)), game["id"]
            assert changes[-1]["status"] == "finished"
        endings = {(game["id"], "finished", game["version"]) for game in games}
        eventually(lambda: endings <= self._notices(), "a notice of each ending")

    def counts(self):
        return sum(len(page["changes"]) for page in self._pages), len(self._turns), self._expiries

    def _read(self, wait):
        """A failover may lose a change that was read, though never accepted. Then the cursor expires.

        A client would list afresh. This one goes back to the cursor before, so that every version can be checked.
        """
        query = {"after": self._pages[-1]["next"], "wait": wait}
        answer = self._caller.send("GET", "/v1/changes", params=query, also=(410,))
        if answer.status_code == 410:
            self._expiries += 1
            self._pages.pop()
            assert self._pages, "The feed was lost."
            return True
        if answer.json()["changes"]:
            self._pages.append(answer.json())
        return answer.json()["changes"]

    def _notices(self):
        with self._lock:
            for _, headers, body in self._receiver.received[self._verified :]:
                notice = self._signer.verify(body, headers)
                self._told.add((notice["data"]["game"], notice["type"], notice["data"]["version"]))
                self._verified += 1
            return set(self._told)
