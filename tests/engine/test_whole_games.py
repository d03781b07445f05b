"""Seeded random games, played to their end under every option, with everything checked on the way."""

import random
from collections import defaultdict
from itertools import cycle

import pytest

from tests.engine.invariants import (
    Audit,
    check_every_offer_is_accepted_at_its_hinted_cost,
    check_what_is_not_offered_is_refused,
    twins,
)
from tests.engine.positions import NAMES
from tests.engine.temperaments import TEMPERAMENTS, decide
from wight_engine import OPTIONS, REVISION, Game
from wight_engine.box.figures import PRINTED, figures_with
from wight_engine.house_rules import LIMITS, as_data
from wight_engine.rules.flow import STEPS

ENDINGS = {"bank", "stock_market", "nationalisation", "turn_limit"}
VARIANTS = sorted(OPTIONS.keys() - {"site_rules", "solvent_restart"})


def play_and_check(game, temperament, seed, thoroughness):
    """Returns the steps, phases and ending that came up. The dearest checks are made at that share of the moments."""
    rng, dice = random.Random(seed), random.Random(seed)  # the checks have their own, and do not steer the game
    start, audit, log, seen, offers = game.copy(), Audit(game), [], set(), defaultdict(list)
    while not game.is_over:
        legal, others = game.legal(), []
        assert legal
        offers[game.step] += rng.sample(legal, min(len(legal), 3))
        if rng.random() < thoroughness:
            before = game.snapshot()
            check_every_offer_is_accepted_at_its_hinted_cost(game)
            elsewhere = rng.choices(offers[game.step], k=6) + [rng.choice(kept) for kept in offers.values()][::4]
            check_what_is_not_offered_is_refused(game, elsewhere)
            assert game.snapshot() == before
            others = twins(game)
        seen |= {game.step, game.phase}
        command = decide(game, temperament, dice)
        events, view = game.apply(command), game.view()
        log.append((command, events))
        audit.follow(events)
        audit.check(view)
        for other in others:
            assert (other.apply(command), other.view(), other.legal()) == (events, view, game.legal())
    assert [(command, start.apply(command)) for command, _ in log] == log
    assert start.snapshot() == game.snapshot()
    assert game.result["scores"] == {name: player["value"] for name, player in view["players"].items()}
    return seen | {game.result["reason"]}


def variants(seed):
    """Each option in turn, and every other game a second one beside it. Every third has solvent restarts too."""
    chosen = {VARIANTS[seed % len(VARIANTS)], *random.Random(seed).sample(VARIANTS, seed % 2)}
    chosen |= set() if seed % 3 else {"solvent_restart"}
    return chosen - {"simplified_insolvency"} if chosen & {"original_insolvency", "original_game"} else chosen


def play_games(seeds, site, thoroughness, revision=REVISION):
    seen = set()
    for seed, temperament in zip(seeds, cycle(TEMPERAMENTS), strict=False):
        game = Game(NAMES[: 2 + seed % 3], [*variants(seed), *site], revision)
        print(f"Seed {seed}: {temperament} players, {game.options}")
        seen |= {*game.options, f"{len(game.players)} players"}
        seen |= play_and_check(game, temperament, seed, thoroughness)
    return seen


def random_house_rules(rng):
    """A third of the numbers change: most by up to half, and some to an end of their range."""
    changed = {}
    for place, printed in rng.sample(sorted(PRINTED.items()), len(PRINTED) // 3):
        least, most = LIMITS.get(place[-1]) or LIMITS[place[0]]
        number = rng.choice([least, most]) if rng.random() < 0.1 else round(printed * rng.uniform(0.5, 1.5))
        changed[place] = max(least, number)
    figures = figures_with(changed)
    changed[("bank",)] = max(figures.bank, *(players * cash for players, cash in figures.starting_cash.items()))
    return as_data(figures_with(changed))


def game_with_house_rules(seed):
    game = Game(NAMES[: 2 + seed % 3], variants(seed), house_rules=random_house_rules(random.Random(seed)))
    print(f"Seed {seed}: {game.options}, {game.house_rules}")
    return game


@pytest.mark.parametrize(
    "seeds", [range(5), pytest.param(range(100, 130), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_games_under_random_house_rules_end_and_break_no_invariant(seeds):
    seen = set()
    for seed, temperament in zip(seeds, cycle(TEMPERAMENTS), strict=False):
        seen |= play_and_check(game_with_house_rules(seed), temperament, seed, thoroughness=0.2)
    assert seen >= {"run", "trains", "dividend", 5}


def everything(site):
    steps = STEPS.keys() - {"consent"} if site else STEPS.keys()
    return {*steps, *range(2, 10), *ENDINGS, *VARIANTS, "solvent_restart", *site, "2 players", "3 players", "4 players"}


@pytest.mark.parametrize("site", [[], ["site_rules"]], ids=["default", "site_rules"])
def test_a_few_games_reach_every_step_phase_and_ending_and_break_no_invariant(site):
    assert play_games(range(8), site, thoroughness=0.1) == everything(site)


@pytest.mark.slow
@pytest.mark.parametrize("site", [[], ["site_rules"]], ids=["default", "site_rules"])
def test_many_games_with_every_offer_tried_at_every_moment_break_no_invariant(site):
    assert play_games(range(100, 130), site, thoroughness=1) == everything(site)


@pytest.mark.slow
def test_games_of_revision_1_break_no_invariant():
    assert play_games(range(100, 130), [], thoroughness=0.1, revision=1) == everything([])
