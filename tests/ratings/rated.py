from tests.control.strangers import Strangers
from tests.service.hosting import work


def rated(api, size=2, **asked):
    return Strangers(api, size, rated=True, **asked)


def won(api, winner, loser):
    """A rated game that no worker has seen yet."""
    game = rated(api, people=[winner, loser]).everyone_moves()
    assert game.resign(game.people.index(loser)).json["status"] == "finished"
    return game


def against_bots(api, *bots, key=None):
    """The game once every seat has moved and the person is to act, and the person's seat."""
    game = rated(api, len(bots) + 1, bots=list(bots), key=key)
    seat = game.people.index(game.opener)
    while True:
        work(api.service, "bots")
        if {entry["player"] for entry in game.read("/log")["entries"]} >= set(game.names):
            return game, seat
        assert game.send(seat, api.service.hosted_games.read(game.id).position.game.moves()[0]).status_code == 201


def ladder(api):
    work(api.service, "games")
    return [(each["name"], *each["rating"].values()) for each in api.get("/v1/ratings").json["ratings"]]
