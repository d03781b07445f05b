"""People at a real server: they play a recorded game, and retry as the API's contract tells clients to."""

import itertools
import time
import uuid
from collections import Counter

import httpx

from tests.harness.processes import eventually
from tests.recordings import recording


class Caller:
    """Sends a request again, to the next of `urls`, until it has an answer that is not in `again`.

    `answers` counts each status that came, with None for a broken connection or a timeout.
    """

    def __init__(self, *urls, again=(503,), patience=120, timeout=30, headers=None):
        self._urls, self._again, self._patience = itertools.cycle(urls), (None, *again), patience
        self._http = httpx.Client(timeout=timeout, headers=headers, trust_env=False, verify=False)
        self.answers = Counter()

    def once(self, method, path, **request):
        return self._http.request(method, next(self._urls) + path, **request)

    def send(self, method, path, also=(), **request):
        deadline = time.monotonic() + self._patience
        while True:
            try:
                answer = self.once(method, path, **request)
                status, detail = answer.status_code, answer.text
            except httpx.TransportError as error:
                status, detail = None, repr(error)
            self.answers[status] += 1
            if status not in self._again or time.monotonic() > deadline:
                assert status in (*range(200, 300), *also), f"{method} {path} was answered {status}: {detail[:500]}"
                return answer
            time.sleep(0.1)

    def get(self, path, **query):
        return self.send("GET", path, params=query).json()

    def create(self, path, body):
        return self.send("POST", path, json=body, headers={"Idempotency-Key": uuid.uuid4().hex}).json()

    def ended(self, path, timeout=120):
        """The job, batch or game at `path`, once it is no longer under way."""

        def over():
            found = self.get(path)
            return found["status"] not in ("queued", "running", "active") and found

        return eventually(over, f"{path} to end", timeout)

    def results(self, batch):
        """The text of a batch's result lines."""
        return self.send("GET", f"/v1/batches/{batch['id']}/results").text.splitlines()

    def metric(self, name):
        """The sum of the samples on `/metrics` that start with `name`."""
        lines = self.send("GET", "/metrics").text.splitlines()
        return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith((f"{name} ", f"{name}{{")))


class Table:
    """One recording, played with the host's token. `accepted` has the stamp of each command that was answered 2xx."""

    def __init__(self, caller, name="random-0002"):
        self.caller, self.name = caller, name
        self._setup, *self._moves = recording(name)
        self.game = caller.create("/v1/games", {"players": self._setup["players"], "options": self._setup["options"]})
        self.path = f"/v1/games/{self.game['id']}"
        self.token = self.game["tokens"]["host"]
        self._host = {"Authorization": f"Bearer {self.token}"}
        self.accepted = []

    @property
    def over(self):
        return len(self.accepted) == len(self._moves)

    @property
    def step(self):
        return None if self.over else self.game["state"]["to_act"]["step"]

    def next_move(self):
        """The arguments of the request for the next command."""
        body = {"version": len(self.accepted), "command": self._moves[len(self.accepted)]["command"]}
        return {"method": "POST", "path": f"{self.path}/commands", "json": body, "headers": self._host}

    def play(self, moves=None):
        """Makes that many more moves, or all that are left."""
        for _ in self._moves[len(self.accepted) :][:moves]:
            self.game = self.caller.send(**self.next_move()).json()
            self.accepted.append(self.game["stamp"])
        return self

    def play_to(self, step):
        while self.step != step:
            self.play(1)
        return self

    def ask(self, job):
        """Starts a job, and gives the path to poll."""
        return "/v1/jobs/" + self.caller.send("POST", f"{self.path}/jobs", json=job, headers=self._host).json()["id"]

    def listed_version(self):
        """The version in the listing, which is that of the latest fold."""
        return next(game["version"] for game in self.caller.get("/v1/games")["games"] if game["id"] == self.game["id"])

    def log(self):
        entries = [self.caller.get(f"{self.path}/log", limit=1)["entries"][0]]
        while page := self.caller.get(f"{self.path}/log", after=entries[-1]["version"])["entries"]:
            entries += page
        return entries

    def check(self):
        """Each accepted command is in the log exactly once, and the game stands where the recording does."""
        commands = self.log()[1:]
        assert [each["version"] for each in commands] == list(range(1, len(self.accepted) + 1)), self.path
        assert [each["stamp"] for each in commands] == self.accepted, self.path
        assert [each["command"] for each in commands] == [move["command"] for move in self._moves[: len(commands)]]
        state, recorded = self.caller.get(self.path)["state"], self._moves[len(commands) - 1]["state"]
        assert state["to_act"] == recorded["to_act"]
        assert not self.over or state["result"]["scores"] == recorded["result"]["scores"]
