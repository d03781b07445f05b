"""People who play short rated games all through a fault run, and what must hold of their ratings afterwards."""

import random
from collections import Counter

from tests.harness.processes import eventually
from tests.harness.service import run_wight

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed")


class Rivals:
    """`results` has the ids of each game's people in seating order, and the seats that resigned, in order."""

    def __init__(self, caller):
        people = [caller.create("/v1/people", {"name": name}) for name in NAMES]
        self._headers = {each["id"]: {"Authorization": f"Bearer {each['token']}"} for each in people}
        self.results = {}

    def play_until(self, caller, closing):
        def post(person, path, body=None):
            return caller.send("POST", path, json=body, headers=self._headers[person]).json()

        while not closing.wait(1.5):
            people = random.sample(sorted(self._headers), random.randint(2, 4))
            lobby = caller.create("/v1/lobbies", {"size": len(people), "rated": True})
            game_id = [post(each, f"/v1/lobbies/{lobby['id']}/members") for each in people][-1]["game"]
            path = f"/v1/games/{game_id}"
            seated = [seat["person"] for seat in caller.get(path)["seats"]]
            for version, person in enumerate(seated):
                command = {"type": "bid", "amount": 5 * version + 5}
                post(person, f"{path}/commands", {"version": version, "command": command})
            resigning = random.sample(range(len(seated)), len(seated) - 1)
            for seat in resigning:
                post(seated[seat], f"{path}/seats/{seat}/resignation")
            self.results[game_id] = seated, resigning

    def check(self, caller, settings):
        """It reads nothing that would count a game, so the workers must have done that."""
        played = Counter(person for seated, _ in self.results.values() for person in seated)

        def counted():
            return {each["id"]: each["rating"]["games"] for each in caller.get("/v1/ratings")["ratings"]}

        eventually(lambda: counted() == played, "each rated game to be counted once")
        before = self._everything(caller)
        for person, games in before[1].items():
            assert sorted(game["id"] for game in games) == sorted(
                game_id for game_id, (seated, _) in self.results.items() if person in seated
            )
            for game in games:
                seated, resigning = self.results[game["id"]]
                places = [len(seated) - resigning.index(n) if n in resigning else 1 for n in range(len(seated))]
                assert [(seat["id"], seat["place"]) for seat in game["seats"]] == list(zip(seated, places, strict=True))
        rebuilt = run_wight("admin", "rebuild", **settings)
        assert f"Rated games: {len(self.results):,}." in rebuilt.stdout, rebuilt.stdout + rebuilt.stderr
        assert self._everything(caller) == before

    def _everything(self, caller):
        def games_of(person, cursor=""):
            page = caller.get(f"/v1/people/{person}/games", limit=200, cursor=cursor)
            return page["games"] + (games_of(person, page["next"]) if page["next"] else [])

        return caller.get("/v1/ratings"), {person: games_of(person) for person in self._headers}
