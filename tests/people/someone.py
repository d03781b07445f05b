from functools import partial

BID, PASS = {"type": "bid", "amount": 10}, {"type": "pass"}


class Someone:
    """A person, whose `get`, `post` and so on send their token."""

    def __init__(self, api, name="Ann", **options):
        made = api.post("/v1/people", {"name": name}, **options).json
        self.api, self.id, self.token = api, made["id"], made["token"]

    def __getattr__(self, method):
        return partial(self.api.request, method.upper(), token=self.token)

    def claim(self, game, *numbers):
        for number in numbers:
            token = list(game.seats.values())[number]
            assert self.post(f"{game.path}/seats/{number}/claim", {"token": token}).json["person"] == self.id
        return self

    def games(self, query=""):
        return self.get(f"/v1/me/games{query}").json["games"]

    def open(self, size, **asked):
        """The path of their new lobby."""
        return self.post("/v1/lobbies", {"size": size, **asked}).headers["Location"]
