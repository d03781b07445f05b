"""A game with a review that costs no playouts, which in pure Python would take minutes."""

from dataclasses import replace
from functools import cache

import wight
from tests.browser.games import recorded_whole, replayed
from tests.harness import pseudo
from wight.languages import translated
from wight.reviews.wording import NOTE, as_sentence, label
from wight_engine.wording import say

FILE = recorded_whole("worked-example")
BID, TILE, TOKEN, RUN = (
    next(position for position, command in enumerate(FILE.commands) if command["type"] == kind)
    for kind in ("bid", "lay_tile", "place_token", "run_routes")
)
BETTER_TILE = {"type": "lay_tile", "hex": "J4", "tile": "6", "rotation": 0}
REASON = as_sentence(say("{corporation}'s track reaches {place}", corporation="IOW", place="Ashey"))


def finish(game):
    game.change({"status": "finished"})
    return game


@cache
def review():
    """Its curve is real. Its turning points are made up, one of each kind, and the first as older releases had them."""

    def point(position, played, better, **more):
        game = replayed(replace(FILE, commands=FILE.commands[:position]))
        player = game.view()["to_act"]["player"]
        move, better = (
            {"command": command, "label": label(game, command), "chances": {player: chance}}
            for command, chance in ((played, 0.1), (better, 0.5))
        )
        facts = {"position": position, "version": position, "player": player, "difference": 0.4}
        return facts | {"move": move, "better": better} | more

    proved, moves = {"error": 0.06, "reason": REASON}, FILE.commands
    points = [
        point(BID, moves[BID], {"type": "pass"}),
        point(TILE, moves[TILE], BETTER_TILE, **proved),
        point(TOKEN, {"type": "pass"}, moves[TOKEN], **proved),
        point(RUN, moves[RUN], moves[RUN], **proved),
    ]
    return wight.review(FILE, budget=0) | {"turning_points": points, "note": NOTE}


def worded(value, language, key=None):
    """As the service would send it. This process does not know the pseudo-language."""
    if isinstance(value, dict):
        return {name: worded(each, language, name) for name, each in value.items()}
    if isinstance(value, list):
        return [worded(each, language) for each in value]
    if key not in ("label", "reason", "note"):
        return value
    return pseudo.accented(value) if language == pseudo.CODE else translated(value, language)


def reviewing(games, visit, screen):
    """The host of the finished game, who has opened that review."""

    job = {"status": "done", "result": review()}

    def answer(route):
        if route.request.post_data_json["type"] != "review":
            return route.fallback()
        return route.fulfill(json=worded(job, route.request.headers["accept-language"]))

    host = visit(finish(games.imported(FILE)).link(), screen)
    host.page.route("**/jobs", answer)
    host.button("Review the game").click()
    return host
