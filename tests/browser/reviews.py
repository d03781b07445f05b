"""A short game that needs no playouts to review, and a turning point as the first release stored them."""

import re

TURNING_POINT = {
    "position": 1,
    "version": 1,
    "player": "Bob",
    "text": "Bob chose “Bid £600” in the auction. “Pass” looks better by 40 points: about 50% to win, instead of 10%.",
}


def ended_game(games):
    game = games.new("Ann", "Bob")
    for command in ({"type": "bid", "amount": 5}, {"type": "bid", "amount": 10}, {"type": "pass"}):
        game.play(command)
    game.play(game.read()["legal"][0])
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
