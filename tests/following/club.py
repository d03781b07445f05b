"""An API process with two keys, and the workers' part done on demand."""

from tests.api.caller import Api
from tests.harness.receiver import LOOPBACK
from tests.service.hosting import pending_work
from wight_service.actions import deliveries
from wight_service.model.stamps import now_ms
from wight_service.store.keys import Key

KEY, RIVAL = "the-secret-of-the-club", "the-secret-of-its-rival"
SETTINGS = {"api_keys": (("club", KEY), ("rival", RIVAL)), "webhook_allow": (LOOPBACK,), "webhook_delay_seconds": 0}


class Club(Api):
    def __init__(self, backend, **settings):
        super().__init__(backend.service(**SETTINGS | settings))

    def game(self, key=KEY, **options):
        return super().game(key=key, **options)

    def person(self, game=None, seat=0):
        """The token of a new person, who holds that seat."""
        token = self.post("/v1/people", {"name": "Pat"}, key=KEY).json["token"]
        if game:
            claim = {"token": game.seats[game.read()["players"][seat]]}
            assert self.post(f"{game.path}/seats/{seat}/claim", claim, token=token).status_code == 200
        return token

    def changes(self, after=None, wait=0, **who):
        query = {"wait": wait} | ({"after": after} if after else {})
        return self.get("/v1/changes", query_string=query, **who or {"key": KEY})

    def now(self, **who):
        return self.changes(**who).json["next"]

    def since(self, cursor, **who):
        return [(each["version"], each["status"]) for each in self.changes(cursor, **who).json["changes"]]

    def hook(self, url, token=None, **fields):
        made = self.post("/v1/webhooks", {"url": url, **fields}, token=token, key=None if token else KEY)
        assert made.status_code == 201, made.json
        return made.json

    def deliveries(self, hook):
        return self.get(f"/v1/webhooks/{hook['id']}/deliveries", key=KEY).json["deliveries"]

    def owed(self):
        return pending_work(self.service, ["webhooks"])

    def deliver(self, and_wait=True):
        """One sweep."""
        for work in self.service.outbox.overdue("webhooks", 0):
            deliveries.hand_over(self.service, work)
        if and_wait:
            self.service.couriers.join()

    def pass_time(self):
        """Ends all pauses, makes every notice due, and gives the milliseconds that each still had to wait."""
        database, waits = self.service.database, []
        for key in database.client.scan_iter("wight:*:receiver:*", count=1000):
            database.client.delete(key)
        for work in self.owed():
            partition = database.partition(work.name)
            token, failures, due = database.client.hget(partition.name(Key.notices), work.name).split()
            waits.append(int(due) - now_ms())
            database.client.hset(partition.name(Key.notices), work.name, b"%s %s 0" % (token, failures))
            database.client.zadd(partition.name(Key.pending_notices), {work.name: 0})
        return waits
