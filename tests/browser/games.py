"""Games set up through the API, at the position that a test needs."""

from dataclasses import dataclass

from tests.recordings import recording
from wight import GameFile, write_game
from wight_engine import REVISION


def recorded_until(name, wanted):
    """A recording as a file, cut before the first move for which `wanted(state, command)`; and that command."""
    lines = recording(name)
    cut = next(n for n in range(1, len(lines)) if wanted(lines[n - 1]["state"], lines[n]["command"]))
    commands = [line["command"] for line in lines[1:cut]]
    return GameFile(lines[0]["players"], lines[0]["options"], REVISION, commands), lines[cut]["command"]


def recorded_whole(name):
    first, *rest = recording(name)
    return GameFile(first["players"], first["options"], REVISION, [line["command"] for line in rest])


def of_type(kind):
    return lambda _, command: command["type"] == kind


def before_a_sale_between_presidents(name):
    """The same as `recorded_until`, without `site_rules`, at the first purchase that needs consent."""

    def needs_consent(state, command):
        seller = state["corporations"].get(command.get("seller"))
        return seller is not None and seller["president"] != state["to_act"]["player"]

    file, command = recorded_until(name, needs_consent)
    # Revision 1 asks the players when the site does, so the recording stays in step.
    return GameFile(file.players, [each for each in file.options if each != "site_rules"], 1, file.commands), command


def replayed(file):
    game = file.start()
    for command in file.commands:
        game.apply(command)
    return game


@dataclass
class Hosted:
    games: "Games"
    id: str
    tokens: dict

    def link(self, player=None):
        """The host's link, or a seat's."""
        return f"#game={self.id}&token={self.tokens['seats'][player] if player else self.tokens['host']}"

    def read(self):
        return self.games.get(f"games/{self.id}")

    def play(self, command):
        body = {"version": self.read()["version"], "command": command}
        headers = {"Authorization": f"Bearer {self.tokens['host']}"}
        self.games.client.post(f"games/{self.id}/commands", json=body, headers=headers).raise_for_status()

    def orders(self, player):
        path = f"games/{self.id}/seats/{self.read()['players'].index(player)}/orders"
        headers = {"Authorization": f"Bearer {self.tokens['seats'][player]}"}
        return self.games.client.get(path, headers=headers).raise_for_status().json()

    def order(self, player, orders):
        path = f"games/{self.id}/seats/{self.read()['players'].index(player)}/orders"
        headers = {"Authorization": f"Bearer {self.tokens['seats'][player]}"}
        self.games.client.put(path, json=orders, headers=headers).raise_for_status()

    def change(self, fields):
        headers = {"Authorization": f"Bearer {self.tokens['host']}"}
        self.games.client.patch(f"games/{self.id}", json=fields, headers=headers).raise_for_status()

    def change_seat(self, seat, fields):
        headers = {"Authorization": f"Bearer {self.tokens['host']}"}
        self.games.client.patch(f"games/{self.id}/seats/{seat}", json=fields, headers=headers).raise_for_status()

    def rewind(self, to):
        body = {"version": self.read()["version"], "to": to}
        headers = {"Authorization": f"Bearer {self.tokens['host']}"}
        self.games.client.post(f"games/{self.id}/rewinds", json=body, headers=headers).raise_for_status()

    def last_entry(self):
        return self.games.get(f"games/{self.id}/log", after=self.read()["version"] - 1)["entries"][-1]

    def last_command(self):
        return self.last_entry()["command"]


class Games:
    def __init__(self, client):
        self.client = client

    def get(self, path, **query):
        return self.client.get(path, params=query).raise_for_status().json()

    def new(self, *players, **fields):
        return self._hosted(self.client.post("games", json={"players": players, **fields}))

    def rated(self, *names):
        """The id of a rated game that all but the first seat have resigned."""

        def post(path, body=None, person=None):
            headers = {"Authorization": f"Bearer {person['token']}"} if person else {}
            return self.client.post(path, json=body, headers=headers).raise_for_status().json()

        people = {name: post("people", {"name": name}) for name in names}
        lobby = post("lobbies", {"size": len(names), "rated": True})["id"]
        game_id = [post(f"lobbies/{lobby}/members", None, each) for each in people.values()][-1]["game"]
        seated = list(enumerate(people[name] for name in self.get(f"games/{game_id}")["players"]))
        for seat, person in seated:
            move = {"version": seat, "command": {"type": "bid", "amount": 5 * seat + 5}}
            post(f"games/{game_id}/commands", move, person)
        for seat, person in seated[1:]:
            post(f"games/{game_id}/seats/{seat}/resignation", None, person)
        return game_id

    def imported(self, file):
        return self._hosted(self.client.post("imports", content=write_game(file)))

    def at(self, name, wanted):
        """A hosted game as `recorded_until` leaves it, and the recording's next command."""
        file, command = recorded_until(name, wanted)
        return self.imported(file), command

    def _hosted(self, response):
        game = response.raise_for_status().json()
        return Hosted(self, game["id"], game["tokens"])
