"""Sentences in the library: `describe`, Babel's part, and what a catalogue may and may not do."""

import json
import pickle

import pytest

import wight
from tests.engine.commands import refusal
from tests.engine.refusals import CASES
from tests.harness import pseudo
from tests.recordings import RECORDED, recording
from wight.languages import closest, translated
from wight.languages.storing import messages_in, restore_messages
from wight_engine.wording import all_of, any_of, capitalised, joined, params_of, plural, say

AWKWARD = ["{0}", "%s", "<b>", "{amount}"]
POLISH = r"""msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#: page.js
msgid "{count} share"
msgid_plural "{count} shares"
msgstr[0] "{count} akcja"
msgstr[1] "{count} akcje"
msgstr[2] "{count} akcji"

msgid "{chance:.1%} of £{cash}"
msgstr "{chance:.1%} z {cash} £"

#, fuzzy
msgid "Pass"
msgstr "Pas"

msgid "{player} passes."
msgstr "{player.__class__} pasuje."
"""


@pytest.fixture
def polish(speak, tmp_path):
    (file := tmp_path / "pl.po").write_text(POLISH, "utf-8")
    return speak("pl", file)


def test_a_file_is_all_that_a_language_takes(polish):
    shares = [plural("{count} share", "{count} shares", count) for count in (1, 2, 5, 22)]
    assert translated(all_of(shares), polish) == "1 akcja, 2 akcje, 5 akcji i 22 akcje"
    assert translated(any_of(["A", "B"]), polish) == "A lub B"
    assert translated(say("{chance:.1%} of £{cash}", chance=0.125, cash=12000), polish) == "12,5% z 12\xa0000 £"
    forms = {"one": "{count} akcja", "few": "{count} akcje", "many": "{count} akcji", "other": "{count} akcji"}
    assert wight.languages.translation(polish).page_messages() == {"{count} share": forms}


def test_an_entry_that_is_missing_fuzzy_or_wrong_is_said_in_english(polish):
    for sentence in (say("Run the trains"), say("Pass"), say("{player} passes.", player="Ann")):
        assert translated(sentence, polish) == sentence


@pytest.mark.parametrize("name", AWKWARD)
def test_dutch_writes_amounts_and_lists_its_own_way_and_names_stay_text(name):
    game = wight.Game([name, "Bob"], house_rules={"starting_cash": {"2": 2000}})
    (bid,) = json.loads(json.dumps(game.apply({"type": "bid", "amount": 1200})))
    assert (wight.describe(bid), bid["text"]) == (f"{name} bids £1200.",) * 2
    assert wight.describe(bid, "nl") == f"{name} biedt £1.200."
    assert translated(all_of([name, "Bob", "Cy"]), "nl") == f"{name}, Bob en Cy"


def test_a_hint_is_described_from_its_fields(xa):
    hint = json.loads(json.dumps(wight.Game(["Ann", "Bob"]).hints()[0]))
    assert (hint["code"], hint["params"], wight.describe(hint)) == ("bid", {"min": 5, "max": 970}, "Bid £5 to £970")
    assert wight.describe(hint | {"text": "", "label": ""}, xa) == "⟦Ɓíð ⟦£5 ţö £970⟧⟧"


def test_every_refusal_of_the_rules_is_translated_and_has_its_amounts(xa):
    for position, command, _, message in CASES:
        game = position()
        error = pickle.loads(pickle.dumps(refusal(game, command)))
        assert wight.describe(error) == message
        assert pseudo.untranslated(wight.describe(error, xa), [*game.players, "NoneType", "list", "int", "str"]) == []
        amounts = {word.strip("£,.").replace(",", "") for word in message.split() if word.startswith("£")}
        assert all(amount in json.dumps(error.params) for amount in amounts)


@pytest.mark.slow
def test_every_event_and_hint_of_the_recordings_is_translated_from_its_fields(xa):
    for path in RECORDED:
        setup, *moves = recording(path.name.partition(".")[0])
        game, things = wight.Game(setup["players"], setup["options"]), {}
        for number, move in enumerate(moves):
            hints = game.hints() if number % 11 == 0 else []
            things |= {thing["text"]: thing for thing in (*hints, *game.apply(move["command"]))}
        assert [wight.describe(thing) for thing in things.values()] == list(things)
        assert pseudo.untranslated([wight.describe(thing, xa) for thing in things.values()], game.players) == []


def test_what_cannot_be_described_is_an_error():
    with pytest.raises(ValueError, match=r"no language 'tlh'\. Choose from en, "):
        wight.describe({"type": "building_closed"}, "tlh")
    with pytest.raises(TypeError, match="int"):
        wight.describe(5, "nl")
    with pytest.raises(TypeError, match="it has no 'player'"):
        wight.describe({"type": "bid_made", "amount": 5}, "nl")
    with pytest.raises(TypeError, match="it has no 'text'"):
        wight.describe({"type": "about:blank", "detail": "There is no such game."}, "nl")
    assert (closest("NL_be"), wight.LANGUAGES[0], "nl" in wight.LANGUAGES) == ("nl", "en", True)


def test_messages_come_back_whole_from_json(xa):
    inner = capitalised(joined([say("no train"), "Pass"]))
    data = {"moves": [{"label": say("{label}.", label=inner)}], "name": "Pass"}
    copy, kept = json.loads(json.dumps([data, messages_in(data)]))
    restore_messages(copy, kept)
    assert copy == data
    assert [translated(text, xa) for text in (copy["moves"][0]["label"], copy["name"])] == [
        "⟦⟦ñö ţŕåíñ⟧ Pass.⟧",
        "Pass",
    ]


def test_params_are_the_values_that_are_shown():
    sentence = say("{who} has {what}.", who=all_of(["A", "B"]), what=say("£{cash:,}", cash=1000), hidden=1)
    assert params_of(sentence) == {"who": ["A", "B"], "what": "£1,000", "cash": 1000}
