import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import wight
from tests.files.samples import recorded
from tests.files.test_site_accidents import as_the_site_has_it, game
from tests.harness.processes import free_port
from tests.recordings import FIXTURES, needs_shared_games, recording_path
from wight_cli.main import main

OPENING = recorded("worked-example")
EXPORT = FIXTURES / "exports" / "random-0002.json.xz"


def run(*arguments, file=None, **runner):
    """Any exception but a plain exit fails the test."""
    data = wight.write_game(file) if isinstance(file, wight.GameFile) else file
    return CliRunner(**runner).invoke(main, [str(each) for each in arguments], input=data, catch_exceptions=False)


@pytest.mark.parametrize("path", [EXPORT, recording_path("random-0002")])
def test_replay_prints_the_ending_and_the_scores(path):
    result = run("replay", path)
    assert result.exit_code == 0
    assert re.search(r"The game ended in OR .*Player 1 +5278 +\d+ +wins.*Player 2 +2988 +\d+ *\n", result.stdout, re.S)


def test_replay_says_who_is_to_act_in_an_unfinished_game():
    headline = run("replay", "-", file=recorded("worked-example", 47)).stdout.splitlines()[0]
    assert headline == "The game is unfinished in OR 2.1, after 47 commands: S1 is to act for IOW (run)."
    assert "stopped early" in run("replay", "-", file=replace(OPENING, ended_early=True)).stdout


def test_replay_prints_the_state_and_draws_the_board(tmp_path):
    result = run("replay", "-", "--json", "--svg", tmp_path / "the board.svg", file=OPENING)
    assert json.loads(result.stdout) == OPENING.play().view()
    assert ElementTree.parse(tmp_path / "the board.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize("command", ["replay", "analyse"])
def test_names_are_never_markup_and_fit_any_terminal(command):
    file = replace(OPENING, players=("[/bold]", ":smile:", "李明"))
    assert all(name in run(command, "-", file=file).stdout for name in file.players)
    assert "??" in run(command, "-", file=file, charset="ascii").stdout


@pytest.mark.parametrize("command", ["replay", "analyse"])
@pytest.mark.parametrize(
    ("content", "words"),
    [(b'{"title": "\\u001b[2J", "actions": []}', r"the game '\x1b[2J'"), (EXPORT.read_bytes()[:900], "cut off")],
    ids=["another title", "cut off"],
)
def test_a_bad_file_gets_one_plain_line(command, content, words, tmp_path):
    (path := tmp_path / "game\x1b.json").write_bytes(content)
    result = run(command, path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr
    assert result.stderr.removesuffix("\n").isprintable()


def test_a_missing_file_or_folder_is_named(tmp_path):
    assert "No such file" in run("replay", tmp_path / "lost.json").stderr
    assert "Cannot write" in run("replay", EXPORT, "--svg", tmp_path / "lost" / "board.svg").stderr


def test_a_server_that_is_not_there_is_named():
    address = f"127.0.0.1:{free_port()}"
    result = run("replay", EXPORT, "--server", address)
    assert (result.exit_code, f"No answer from http://{address}" in result.stderr) == (1, True)
    assert "must look like" in run("replay", EXPORT, "--server", "ftp://localhost").stderr


def test_replay_on_a_server_leaves_the_game_there_to_play_on(server_url):
    result = run("replay", "-", "--server", server_url, "--json", file=OPENING)
    notes = rf"Game: {server_url}/v1/games/(.+)\nPage: {server_url}/#game=\1\nHost token: (.+)\n"
    id_, token = re.fullmatch(rf"\n?{notes}\n?", result.stderr).groups()  # an older rich adds a blank line
    with wight.Client(server_url, token=token) as host:
        assert json.loads(result.stdout) == host.game(id_)["state"] == OPENING.play().view()
        assert host.send(id_, 51, {"type": "pass"})["version"] == 52


def test_replay_on_a_server_keeps_the_files_revision(server_url):
    path = FIXTURES / "revision-1" / "auction-tie.json"
    assert json.loads(run("replay", path, "--server", server_url, "--json").stdout)["priority"] == "Ada"


def test_a_note_on_the_file_is_printed_and_an_import_answers_with_it(server_url):
    data = json.dumps(as_the_site_has_it(game("cannot-act"))).encode()
    with wight.Client(server_url) as client:
        (note,) = client.import_game(data)["notes"]
    assert "who cannot act" in note
    assert run("replay", "-", file=data).stderr == f"Note: {note}\n"


@pytest.mark.slow
@needs_shared_games
def test_a_real_game_reaches_its_scores_on_a_server(server_url):
    printed = run("replay", recording_path("real-bank"), "--server", server_url).stdout
    assert re.findall(r"Player \d +(\d+)", printed) == ["8462", "8132", "7096"]


def test_analyse_lists_each_run_and_each_player():
    findings, lines = json.loads(run("analyse", EXPORT, "--json").stdout), run("analyse", EXPORT).stdout.splitlines()
    assert findings == wight.analyse(wight.load_game(EXPORT))
    assert len([line for line in lines if line.strip().startswith("OR ")]) == len(findings["runs"])
    for name, tally in findings["players"].items():
        assert [*name.split(), *map(str, tally.values())] in [line.split() for line in lines]


def test_analyse_says_when_there_is_nothing_to_analyse():
    assert run("analyse", "-", file=recorded("worked-example", 10)).stdout == "No train has run in this game yet.\n"
