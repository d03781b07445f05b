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


class Browser(Someone):
    """A person at the page, whose requests send their cookie."""

    def __init__(self, api, **asked):
        answer = api.post("/v1/session", asked, cookie="")
        self.api, self.id, self.cookie = api, answer.json["id"], answer.headers["Set-Cookie"].partition(";")[0]

    def __getattr__(self, method):
        return partial(self.api.request, method.upper(), cookie=self.cookie)

    @property
    def device_id(self):
        return next(each["id"] for each in self.get("/v1/me/devices").json["devices"] if each["current"])
