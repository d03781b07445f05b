from wight import Bot

# It buys whatever it can, always pays out, and sells only when it must.
WISHES = ["buy_train", "buy_share", "par", "place_token", "lay_tile", "dividend", "decline", "pass"]


class Eager(Bot):
    def decide(self, game, rng):
        if game.step == "run":
            return {"type": "run_routes", "routes": game.best_run(budget=5000)["routes"]}
        offers = [offer for offer in game.legal() if "seller" not in offer and offer.get("kind") != "withhold"]
        for wish in WISHES:
            if wanted := [offer for offer in offers if offer["type"] == wish]:
                return rng.choice(wanted)
        return rng.choice(game.legal())
