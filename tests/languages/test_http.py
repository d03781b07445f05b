"""Every answer in the language that was asked for."""

import json
import re
from html import unescape

import pytest

from tests.api.caller import Table
from tests.following.club import KEY, Club
from tests.harness import pseudo
from tests.harness.receiver import Receiver
from tests.recordings import recording
from tests.service.hosting import work

DUTCH = {"Accept-Language": "nl"}
BID = {"type": "bid", "amount": 5}
AWKWARD = ["{0}", "%s", "<b>", "{player}"]


@pytest.mark.parametrize(
    ("query", "header", "spoken"),
    [
        ("", None, "en"),
        ("", "nl-BE,nl;q=0.9,en;q=0.8", "nl"),
        ("", "en-US,nl;q=0.5", "en"),
        ("", "tlh, en;q=0.4, NL;q=0.5", "nl"),
        ("", "nl;q=0, tlh", "en"),
        ("", "*, nl;q=0.5", "en"),
        ("", ";;;q=x,\xe9" * 50, "en"),
        ("", "xx," * 66 + "nl;q=0", "en"),
        ("", "nl," + "xx," * 99, "nl"),
        ("", "nl;q=nan, nl;q=2", "en"),
        ("?lang=nl", "en", "nl"),
        ("?lang=NL-be", None, "nl"),
        ("?lang=%ff%00", "nl", "nl"),
        ("?lang=en", "nl", "en"),
        ("?lang=tlh", None, "en"),
        ("?lang=../nl%0d%0a", None, "en"),
        ("?slang=nl", None, "en"),
    ],
)
def test_the_language_is_negotiated(api, query, header, spoken):
    answer = api.get(f"/v1/games/{'0' * 32}{query}", headers={"Accept-Language": header} if header else {})
    detail = {"en": "There is no such game.", "nl": "Dat spel bestaat niet."}[spoken]
    assert (answer.headers["Content-Language"], answer.json["detail"]) == (spoken, detail)
    assert "Accept-Language" in answer.vary


def test_a_tag_holds_for_one_language_only(api):
    game = api.game(to=1)
    for path in (game.path, *(f"{game.path}{rest}" for rest in ("?hints=true", "/log", "/board.svg", "/stats"))):
        english, dutch = (api.get(path, headers=headers).headers["ETag"] for headers in ({}, DUTCH))
        for asked, tag, status in (({}, dutch, 200), (DUTCH, english, 200), (DUTCH, dutch, 304), ({}, english, 304)):
            answer = api.get(path, headers=asked | {"If-None-Match": tag})
            assert (answer.status_code, answer.headers["Content-Language"]) == (status, "nl" if asked else "en"), path


def test_names_stay_text_and_the_log_is_stored_in_english(api):
    game = Table(api, api.post("/v1/games", {"players": AWKWARD}).json)
    for version, name in enumerate(AWKWARD):
        (event,) = game.send(version, BID | {"amount": 5 + 5 * version}, headers=DUTCH).json["events"]
        assert event["text"] == f"{name} biedt £{5 + 5 * version}."
    assert game.read("/log")["entries"][1]["events"][0]["text"] == "{0} bids £5."
    refused = game.send(4, BID | {"amount": 2000}, headers=DUTCH).json
    assert (refused["code"], refused["params"]) == ("bid_too_high", {"player": "{0}", "cash": 500, "reserve": 30})
    assert refused["detail"].startswith("{0} heeft £500")


def test_the_page_gets_its_own_sentences(api):
    assert {"code": "nl", "name": "Nederlands"} in api.get("/v1/languages").json["languages"]
    assert api.get("/v1/languages/en").json == {"code": "en", "name": "English", "messages": {}}
    sentences = api.get("/v1/languages/nl").json["messages"]
    assert (sentences["Auction"], "There is no such game." in sentences) == ("Veiling", False)
    assert api.get("/v1/languages/tlh").status_code == 404


def test_english_would_be_found():
    english = ["Pass", "Ann passes.", "⟦Ɓíð ⟧ from the depot", "⟦{0} ⟦ĝŕééñ⟧ green⟧"]
    assert pseudo.untranslated({"a": [*english, "⟦Ann þåššéš.⟧", "Cowes", "buy_share"]}, ["Ann"]) == english


def play(api, xa, name, every):
    """A recorded game, of which every event and many hints, explanations, quotes and refusals are checked."""
    game, answers = api.game(name), []
    players = game.read()["players"]
    for version, line in enumerate(recording(name)[1:]):
        query = {"lang": xa, "hints": str(version % every == 0).lower()}
        if version % every == 0:
            answers.append(
                game.send(version, {"type": "accept"} if version else BID | {"amount": 0}, query_string=query)
            )
            assert answers[-1].status_code == 422
        if routes := line["command"].get("routes"):
            answers.append(api.post(f"{game.path}/quotes?lang={xa}", {"version": version, "routes": routes[:1] * 2}))
        answers.append(game.send(version, line["command"], query_string=query))
        assert answers[-1].status_code == 201
    answers += [api.get(f"{game.path}/{route}?lang={xa}") for route in ("log", "stats", "components")]
    bots = list(answers[-1].json["bots"])
    assert pseudo.untranslated([answer.json for answer in answers], [*players, *bots, "18xx.games"]) == []
    return game


def test_a_game_has_no_sentence_outside_the_catalogue(api, xa):
    game = play(api, xa, "worked-example", every=2)
    svg = api.get(f"{game.path}/board.svg?lang={xa}").text
    texts = [unescape(text) for text in re.findall(r"<(?:text|title)\b[^>]*>([^<]+)", svg)]
    places = {word for hex in game.read("/components")["hexes"].values() for word in hex.get("name", "").split()}
    assert "⟦Ĥåłţ⟧" in texts
    assert pseudo.untranslated(texts, [*places, "Railways on the Isle of Wight", "Spithead"]) == []


@pytest.mark.slow
def test_a_whole_game_has_no_sentence_outside_the_catalogue(api, xa):
    assert play(api, xa, "random-0002", every=11).read()["status"] == "finished"


def test_no_problem_has_a_sentence_outside_the_catalogue(api, xa):
    game, two = api.game(to=1), {"players": ["Ann", "Bob"]}
    waiting = game.seats[game.lines[1]["player"]]
    requests = [
        ("GET", "/v1/nothing", None, {}),
        ("PUT", "/v1/games", None, {}),
        ("POST", "/v1/games", {"players": [], "x": 1, "options": ["x"], "name": 5, "deadline": {"seconds": -1}}, {}),
        ("POST", "/v1/games", {"players": ["Ann", "ann"]}, {}),
        ("POST", "/v1/games", two | {"house_rules": {"bank": 1}}, {}),
        ("POST", "/v1/games", two | {"bots": {"Bob": "x"}}, {}),
        ("POST", "/v1/games", two | {"bots": {"Bob": "planner:steps=0"}}, {}),
        ("POST", "/v1/games", two | {"bots": {"Cy": "random"}}, {}),
        ("POST", "/v1/games", two | {"metadata": {"x": "x" * 9000}}, {}),
        ("POST", "/v1/imports", None, {"data": b""}),
        ("POST", "/v1/imports", None, {"data": b'{"players": ["Ann", "Bob"], "commands": [{"type": "accept"}]}'}),
        ("GET", f"{game.path}?version=x&hints=2", None, {}),
        ("GET", f"{game.path}?version=99", None, {}),
        ("GET", f"{game.path}/export?format=18xx&version=1&version=2", None, {}),
        ("POST", f"{game.path}/commands", {"version": 1, "command": BID}, {}),
        ("POST", f"{game.path}/commands", {"version": 1, "command": BID}, {"token": "x"}),
        ("POST", f"{game.path}/commands", {"version": 1, "command": BID}, {"token": waiting}),
        ("POST", f"{game.path}/commands", {"version": 7, "command": BID}, {"token": game.host}),
        ("POST", f"{game.path}/rewinds", {"version": 1, "to": 1}, {"token": game.host}),
        ("DELETE", game.path, None, {"token": waiting}),
        ("GET", "/v1/me", None, {}),
        ("GET", "/v1/ratings?cursor=x", None, {}),
    ]
    names = ["Ann", "Bob", "players", "options", "name", "deadline", "seconds", "then", "metadata", "version", "hints"]
    names += ["bots", "steps", "bank", "cursor"]
    names += [game.read()["stamp"], *game.read()["players"], *game.read("/components")["bots"]]
    for method, path, body, options in requests:
        answer = api.request(method, path, body, headers={"Accept-Language": xa}, **options)
        assert answer.status_code >= 400, path
        assert pseudo.untranslated(answer.json, [*names, answer.json["params"].get("code", "")]) == []


@pytest.mark.slow
def test_one_job_answers_in_every_language(api, xa):
    game = Table(api, api.post("/v1/games", {"players": ["Ann", "Bob"]}).json)
    game.send(0, BID | {"amount": 600}), game.send(1, {"type": "pass"})
    for kind in ("advice", "review"):
        asked = [api.post(f"{game.path}/jobs?lang={code}", {"type": kind}, token=game.host) for code in (xa, "en")]
        (location,) = {answer.headers["Location"] for answer in asked}
        work(api.service)
        english, other = (api.get(f"{location}?lang={code}").json["result"] for code in ("en", xa))
        assert "⟦" not in json.dumps(english, ensure_ascii=False)
        assert pseudo.untranslated(other, ["Ann", "Bob"]) == []
    (point,) = other["turning_points"]
    assert point["move"]["label_facts"] == {"code": "bid", "params": {"amount": "⟦£600⟧"}}
    assert [(each["code"], each["params"]["other"]) for each in point["reason_facts"]] == [("bids_less", 600)]


def test_a_webhook_keeps_the_language_that_it_was_made_with(backend):
    club = Club(backend)
    with Receiver() as receiver:
        made = club.post("/v1/webhooks?lang=nl", {"url": receiver.url, "format": "slack"}, key=KEY).json
        club.post("/v1/games", {"players": ["<b>", "Bob"], "name": "{0}"}, key=KEY)
        club.deliver()
        assert json.loads(receiver.received[0].body)["text"].startswith("&lt;b&gt; is aan de beurt in “{0}”. http")
    assert club.get(f"/v1/webhooks/{made['id']}", key=KEY).json["language"] == "nl"
