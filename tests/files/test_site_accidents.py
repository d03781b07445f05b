from dataclasses import replace

import pytest

from tests.files.samples import read, refusal
from tests.recordings import FIXTURES
from wight import GameFileError, load_game, read_game, write_game
from wight.files.site.writer import Writer

# The last command of each game meets the accident.
WORDS = {"second-bankruptcy": "bankrupt a second time before it has floated", "cannot-act": "who cannot act"}


def game(name):
    return load_game(FIXTURES / "files" / f"{name}.json")


def as_the_site_has_it(file):
    writer = Writer(file.start())
    actions = [writer.write(command)[0] for command in file.commands]
    return {"title": "1860", "players": [{"id": i, "name": name} for name, i in writer.ids.items()], "actions": actions}


@pytest.mark.parametrize("name", WORDS)
def test_an_export_names_the_accident_and_works_up_to_it(name):
    file = game(name)
    with pytest.raises(GameFileError, match=f"Command {len(file.commands)} meets an accident.*{WORDS[name]}") as caught:
        write_game(file, "18xx")
    assert caught.value.code == "site_accident"
    before = replace(file, commands=file.commands[:-1])
    back = read_game(write_game(before, "18xx"))
    assert (back.play().view(), back.notes) == (before.play().view(), ())


def test_an_import_stops_at_a_second_bankruptcy_before_floating():
    error = refusal(as_the_site_has_it(game("second-bankruptcy")))
    assert (error.code, WORDS["second-bankruptcy"] in error.message) == ("site_accident", True)


def test_an_import_that_goes_on_past_the_player_who_cannot_act_has_a_note():
    file = game("cannot-act")
    file = replace(file, commands=[*file.commands, {"type": "pass"}])
    imported = read(as_the_site_has_it(file))
    assert imported.play().view() == file.play().view()
    assert [WORDS["cannot-act"] in note for note in imported.notes] == [True]


def test_a_move_by_the_player_who_cannot_act_is_refused_as_the_accident():
    file, events = game("cannot-act"), []
    file.play(lambda command, happened, game: events.append(happened))
    stuck = next(event["player"] for event in events[-1] if event["type"] == "passed")
    document = as_the_site_has_it(file)
    document["actions"].append({"type": "pass", "entity": file.players.index(stuck) + 1, "entity_type": "player"})
    error = refusal(document)
    assert (error.code, f"asks {stuck}, who cannot act" in error.message) == ("site_accident", True)
