"""A game between people who met in a lobby."""

from tests.people.someone import BID, PASS, Someone

END, ABANDON, DELETE = ({"type": each} for each in ("end", "abandon", "delete"))
HOUR = 3600


def rewind(to):
    return {"type": "rewind", "to": to}


class Strangers:
    """`people` and `names` are in seating order, and the first seat is to bid."""

    def __init__(self, api, size=2, key=None, people=None, **asked):
        self.api = api
        people = people or [
            Someone(api, name, key=key) for name in ("Ann", "Bob", "Cy", "Di")[: size - len(asked.get("bots", ()))]
        ]
        self.opener = people[0]
        self.lobby = self.opener.post("/v1/lobbies", {"size": size, **asked}, key=key).json
        self.id = [each.post(f"/v1/lobbies/{self.lobby['id']}/members").json for each in people][-1]["game"]
        self.path, by_id = f"/v1/games/{self.id}", {each.id: each for each in people}
        game = self.read()
        self.names, self.people = game["players"], [by_id.get(seat["person"]) for seat in game["seats"]]

    def read(self, query=""):
        return self.api.get(self.path + query).json

    def send(self, seat, command, version=None):
        body = {"version": self.read()["version"] if version is None else version, "command": command}
        return self.people[seat].post(f"{self.path}/commands", body)

    def open_bidding(self):
        assert [self.send(*move).status_code for move in ((0, BID), (1, PASS))] == [201, 201]
        return self

    def everyone_moves(self):
        """Each seat passes once, except that the first bids. Only for a table without bots."""
        for seat in range(len(self.names)):
            assert self.send(seat, PASS if seat else BID).status_code == 201
        return self

    def undo(self, seat, to):
        return self.people[seat].post(f"{self.path}/rewinds", {"version": self.read()["version"], "to": to})

    def propose(self, seat, proposal):
        return self.people[seat].post(f"{self.path}/proposals", proposal)

    def decline(self, seat):
        return self.people[seat].delete(f"{self.path}/proposals")

    def resign(self, seat):
        return self.people[seat].post(f"{self.path}/seats/{seat}/resignation")

    def hand_over(self, seat, bot):
        return self.people[seat].patch(f"{self.path}/seats/{seat}", {"bot": bot})
