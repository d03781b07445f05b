"""What revision 2 corrects, and that revision 1 and `site_rules` play as they did."""

import json
from pathlib import Path

import pytest

from tests.engine.commands import (
    PASS,
    bid,
    buy,
    buy_private,
    exchange,
    happened,
    par,
    play,
    refusal,
    route,
    run,
    sell,
    status,
)  # fmt: skip
from tests.engine.positions import COAST, EAST, INLAND, NAMES, RYDE, Table
from wight import Game, GameFile, analyse, load_game

GAMES = Path(__file__).parents[1] / "fixtures" / "revision-1"
UNCORRECTED = pytest.mark.parametrize("rules", [{"revision": 1}, {"options": "site_rules"}], ids=str)


def replayed(name, revision, options=()):
    file = json.loads((GAMES / f"{name}.json").read_text(encoding="utf-8"))
    old, game = Game(file["players"], revision=1), Game(file["players"], options, revision)
    for command in file["commands"]:
        while (game.player, game.step) != (old.player, old.step):
            game.apply(PASS)  # at a prompt that revision 1 does not have
        old.apply(command)
        game.apply(command)
    return game


@pytest.mark.parametrize(("revision", "first"), [(1, "Ada"), (2, "Ben")])
def test_a_tie_after_the_auction_goes_to_an_owner_of_privates(revision, first):
    assert replayed("auction-tie", revision).view()["priority"] == first


def test_a_tie_among_players_without_privates_goes_to_the_earlier_seat():
    game = Game(NAMES[:3])
    play(game, PASS, PASS, PASS, par("IOW", 74), PASS, PASS, PASS, par("C&N", 74))
    play(game, bid(5), PASS, PASS, buy_private("BHC"))
    for private in ("YHC", "CMH", "RPSC"):
        play(game, PASS, PASS, bid(5), buy_private(private))
    assert game.cash("Ann") == game.cash("Bob") > game.cash("Cat")
    assert game.view()["priority"] == "Ann"


def test_a_player_who_starts_their_privates_corporation_may_exchange():
    assert replayed("exchange-after-par", 1).player == "Ada"
    game = replayed("exchange-after-par", 2)
    assert game.player == "Ben"
    play(game, exchange("YHC"))
    assert (game.player, game.shares("Ben", "FYN")) == ("Ada", 3)


def test_starting_another_corporation_ends_the_turn():
    game = Table().corporation("C&N", Bob=2).privates(Ann="CMH").stock_round()
    play(game, par("IOW", 74))
    assert game.player == "Bob"


def with_only_an_exchange(**rules):
    return Table(turn=1, **rules).corporation("IOW", Bob=2).privates(Ann="RPSC").cash(Ann=0).stock_round()


def test_a_player_who_can_only_exchange_is_asked():
    game = with_only_an_exchange()
    assert (game.player, game.legal()) == ("Ann", [exchange("RPSC"), PASS])


def test_so_is_one_who_has_sold_all_else():
    game = Table(turn=1).corporation("IOW", Ann=1, Bob=2).privates(Ann="RPSC").cash(Ann=0).stock_round()
    play(game, sell("IOW"))
    assert (game.player, game.legal()) == ("Ann", [exchange("RPSC"), PASS])


def test_a_private_that_cannot_be_exchanged_yet_is_no_reason_to_ask():
    assert Table(turn=1).privates(Ann="RPSC").cash(Ann=0).stock_round().player == "Bob"


@UNCORRECTED
def test_uncorrected_rules_have_neither_prompt(rules):
    assert with_only_an_exchange(**rules).player == "Bob"
    game = Table(phase=5, **rules).privates(Ann="RPSC").stock_round()
    play(game, par("IOW", 74))
    assert game.player == "Bob"


@pytest.mark.parametrize(("revision", "revenue", "replaced"), [(1, 30, None), (2, 60, True)])
def test_a_receiver_earns_the_most_whatever_is_sent(revision, revenue, replaced):
    event = replayed("receivers-run", revision).apply(run(route("2+1", "F2-0 F2-1")))[0]
    assert (event["revenue"], event.get("replaced")) == (revenue, replaced)
    assert ("replaces a run for £30" in event["text"]) is bool(replaced)


def in_receivership(table, trains="4+2"):
    return table.tiles(EAST).corporation("IOW", market=5, trains=trains).operating("IOW", "run")


def test_a_receivers_replaced_run_is_the_best_run_and_is_what_the_treasury_gets():
    game = in_receivership(Table(phase=4))
    best = game.best_run()
    ran, withheld, *_ = game.apply(run(route("4+2", COAST)))
    assert (ran["routes"], withheld["revenue"]) == (best["routes"], best["revenue"])
    assert best["revenue"] > 100


def test_a_receivers_run_that_earns_the_most_stands_as_it_was_sent():
    game = in_receivership(Table(phase=4))
    backwards = game.best_run()["routes"][0]["path"][::-1]
    event = game.apply(run(route("4+2", " ".join(backwards))))[0]
    assert (event["routes"][0]["path"], "replaced" in event) == (backwards, False)


def test_a_receivers_leased_train_runs_for_the_most_too():
    event = in_receivership(Table(phase=4), trains="").apply(run(route("4+2", "I3-0 J4-0")))[0]
    assert (event["leased"], event["revenue"], event["replaced"]) == (True, 120, True)


def test_a_receivers_illegal_run_is_still_refused():
    assert refusal(in_receivership(Table(), "2+1"), run(route("2+1", INLAND))).code == "too_long"
    assert refusal(in_receivership(Table(), "2+1"), run()).code == "must_run"


def test_a_receivers_empty_run_during_nationalisation_is_replaced():
    assert in_receivership(Table(phase=9).nationalisation(), "9+5").apply(run())[0]["replaced"]


@UNCORRECTED
def test_under_uncorrected_rules_a_receivers_poor_run_stands(rules):
    assert in_receivership(Table(phase=4, **rules)).apply(run(route("4+2", "I3-0 J4-0")))[0]["revenue"] == 60


def test_a_president_may_run_for_less():
    game = Table(phase=4).tiles(EAST).corporation("IOW", trains="4+2").operating("IOW", "run")
    assert game.apply(run(route("4+2", "I3-0 J4-0")))[0]["revenue"] == 60


def before_a_lone_certificate(cash, held=1, **rules):
    return Table(**rules).corporation("IOW", Ann=held, market=2).cash(Ann=cash).stock_round()


def test_a_lone_presidents_certificate_takes_only_the_cash_that_is_paid():
    assert refusal(before_a_lone_certificate(99), buy("IOW", "market")).code == "not_enough_cash"
    assert refusal(before_a_lone_certificate(150, held=0), buy("IOW", "market")).code == "presidents_certificate"
    game = before_a_lone_certificate(100)
    play(game, buy("IOW", "market"))
    assert (game.cash("Ann"), game.president("IOW")) == (0, "Ann")


@UNCORRECTED
def test_under_uncorrected_rules_it_takes_twice_that(rules):
    assert refusal(before_a_lone_certificate(199, **rules), buy("IOW", "market")).code == "not_enough_cash"


@pytest.mark.parametrize(("revision", "options"), [(1, []), (2, []), (2, ["solvent_restart"])])
def test_a_corporation_floats_again_solvent_only_by_the_option(revision, options):
    flags = status(replayed("restart-after-insolvency", revision, options), "C&N")
    assert ("floated" in flags, "insolvent" in flags) == (True, not options)


@pytest.mark.parametrize(("options", "recovers"), [("solvent_restart", 1), ("solvent_restart site_rules", 0), ("", 0)])
def test_a_solvent_restart_is_an_event_at_the_floating(options, recovers):
    table = Table(options=options).tiles(RYDE).bankrupt("IOW")
    table.state.corporations["IOW"].insolvent = True
    game = table.stock_round()
    assert not happened(play(game, par("IOW", 40), PASS, buy("IOW"), PASS, buy("IOW"), PASS), "insolvency_ended")
    assert len(happened(play(game, buy("IOW")), "insolvency_ended")) == recovers


@pytest.mark.parametrize(("revision", "played", "missed"), [(1, 30, 30), (2, 60, 0)])
def test_an_analysis_judges_the_run_that_took_place(revision, played, missed):
    file = load_game(GAMES / "receivers-run.json")
    commands = [*file.commands, run(route("2+1", "F2-0 F2-1"))]
    judged = analyse(GameFile(file.players, (), revision, commands))["runs"][-1]
    assert (judged["played"]["revenue"], judged["missed"]) == (played, missed)
