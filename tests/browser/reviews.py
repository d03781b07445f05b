"""A short game that needs no playouts to review, and a turning point as the first release stored them."""

import re

from wight import Game
from wight.bots.expert import best_moves

TURNING_POINT = {
    "position": 1,
    "version": 1,
    "player": "Bob",
    "text": "Bob chose “Bid £600” in the auction. “Pass” looks better by 40 points: about 50% to win, instead of 10%.",
}


def ended_game(games):
    """Its moves are the network's own, so that none is a suspect."""
    game, local = games.new("Ann", "Bob"), Game(["Ann", "Bob"])
    for _ in range(4):
        local.apply(command := best_moves(local, 1, steps=0)[0].command)
        game.play(command)
    headers = {"Authorization": f"Bearer {game.tokens['host']}"}
    games.client.patch(f"games/{game.id}", json={"status": "finished"}, headers=headers).raise_for_status()
    return game


def with_turning_point(page):
    def answer(route):
        job = route.fetch().json()
        if job["result"]:
            job["result"]["turning_points"] = [TURNING_POINT]
        route.fulfill(json=job)

    page.route(re.compile("/jobs"), answer)
