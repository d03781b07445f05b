"""People, lobbies, chat, a webhook and house rules, with the release's client: `members.py URL WEBHOOK_URL`.

It prints the tokens and ids of what it left on the server.
"""

import json
import sys

from wight import Client, Mirror

url, webhook_url = sys.argv[1:]
anyone = Client(url)
tokens = {name: anyone.create_person(name)["token"] for name in ("Ann", "Zoë")}
ann, zoe = (anyone.with_token(token) for token in tokens.values())
tokens["Ann's phone"] = ann.add_token()

waiting = ann.open_lobby(3, public=True)["id"]
zoe.join_lobby(waiting)
filled = ann.open_lobby(2, house_rules={"starting_cash": {"2": 900}}, name="Thursday")["id"]
game = zoe.join_lobby(filled)["game"]
assert Mirror(anyone).position(ann.game(game)).cash("Ann") == 900
ann.post_message(game, "Good luck")
zoe.post_message(game, "Veel succes")

webhooks = [each.create_webhook(webhook_url) for each in (ann, zoe)]
left = {"tokens": tokens, "lobbies": [waiting, filled], "game": game}
print(json.dumps(left | {"secrets": [each["secret"] for each in webhooks]}))
