from tests.api.caller import problem
from tests.people.someone import Someone
from wight_service.store.people import listed_bots


def new_bot(api, name):
    return api.post("/v1/people", {"name": name, "bot": True}).json["token"]


def listed(api):
    return [(bot["name"], bot["online"]) for bot in api.get("/v1/bots").json["bots"]]


def test_a_bot_is_online_for_a_while_after_it_says_so_and_is_listed_until_it_leaves(api, monkeypatch):
    assert problem(Someone(api).put("/v1/me/presence", {})) == (403, "bots_only")
    old, new, _ = (new_bot(api, name) for name in ("Old", "New", "Shy"))
    api.put("/v1/me/presence", {"online": False}, token=old)
    api.put("/v1/me/presence", {"description": "Plays boldly."}, token=new)
    assert listed(api) == [("New", True), ("Old", False)]
    later = listed_bots.now_ms() + 61_000
    monkeypatch.setattr(listed_bots, "now_ms", lambda: later)
    assert dict(listed(api)) == {"New": False, "Old": False}
    api.delete("/v1/me/presence", token=old), api.delete("/v1/me", token=new)
    assert listed(api) == []


def test_one_caller_cannot_fill_the_list_and_an_offline_bot_makes_room(api_with):
    api = api_with(max_listed_bots=3, max_listed_bots_per_caller=2)
    bots = {name: new_bot(api, name) for name in "ABCDE"}

    def announce(name, address, **said):
        return api.put("/v1/me/presence", said, token=bots[name], address=f"203.0.113.{address}").status_code

    assert [announce(*each) for each in zip("ABCADE", (1, 1, 1, 1, 2, 3), strict=True)] == [
        204,
        204,
        409,
        204,
        204,
        409,
    ]
    announce("A", 1, online=False)
    assert announce("E", 3) == 204
    assert dict(listed(api)) == {"B": True, "D": True, "E": True}
