"""Trains, and the phases that they start."""

from collections.abc import Iterator

from wight.rulebook.topic import topic
from wight.types import Topic
from wight_engine.box.money import TRAIN_PRICE_STEP
from wight_engine.box.switches import Rules
from wight_engine.box.trains import PHASES, TRAINS, Phase, Train
from wight_engine.wording import joined, plural, say

_COLOURS = {
    "yellow": say("Only yellow tiles may be laid."),
    "green": say("Tiles go up to green."),
    "brown": say("Tiles go up to brown."),
}


def topics(rules: Rules) -> Iterator[Topic]:
    example = next(iter(TRAINS.values()))
    yield topic(
        "train",
        say("Train"),
        say(
            "Its numbers say how far it goes: {train} calls at up to {cities} cities, and is paid for up to {stops} "
            "stops in all. It runs again in every turn, until it rusts.",
            train=example.one,
            cities=example.cities,
            stops=example.cities + example.extra,
        ),
        say("Every city and town on its route counts towards those stops. It may pass halts without being paid.")
        if rules.no_skip_towns
        else say("Every city on its route counts towards those stops. It may pass towns and halts without being paid."),
    )
    yield topic(
        "depot",
        say("Buying trains"),
        say(
            "A corporation buys trains last in its turn, so they first run in its next. The depot sells new ones in "
            "order of size."
        ),
        say("A corporation without a train must buy one if it has more than the price of the depot's cheapest.")
        if rules.site_rules
        else say("A corporation without a train must buy one if it can afford the depot's cheapest."),
        say(
            "Two corporations with presidents may also trade a train, for £{step} or any multiple of that. A seller's "
            "last train can go only to a corporation that has none.",
            step=TRAIN_PRICE_STEP,
        ),
        say("The seller's president is not asked.") if rules.site_rules else say("The seller's president must agree."),
        *(_in_the_depot(rules, train) for train in TRAINS.values()),
    )
    yield topic(
        "train_limit",
        say("Train limit"),
        say(
            "The most trains that a corporation may own. If a new phase puts it over the limit, it gives trains back "
            "to the depot for nothing when its next turn begins."
        ),
    )
    yield topic(
        "phase",
        say("Phase"),
        say(
            "The game begins in phase {phase}, and the first train of each new size starts the next. A phase sets the "
            "colours of tiles, the train limit and the number of operating rounds, and may rust old trains.",
            phase=example.phase,
        ),
        *(_phase(PHASES[train.phase], train) for train in TRAINS.values()),
    )
    yield topic(
        "rust",
        say("Rust"),
        say(
            "When the first train of a certain size is bought, all trains of an older size leave the game at once, "
            "and nobody is paid for them. Their owners need new trains to go on earning."
        ),
        joined(
            say("The first {new} rusts every {old}.", new=train.rusted_by, old=train.name)
            for train in TRAINS.values()
            if train.rusted_by
        ),
    )


def _in_the_depot(rules: Rules, train: Train) -> str:
    price, count = rules.figures.train_price[train.name], rules.figures.train_count[train.name]
    if count is None:
        return say("The {train} costs £{price:,}, and never runs out.", train=train.name, price=price)
    return plural(
        "The {train} costs £{price:,}, and there is {count}.",
        "The {train} costs £{price:,}, and there are {count}.",
        count,
        train=train.name,
        price=price,
    )


def _phase(phase: Phase, train: Train) -> str:
    figures = plural(
        "In phase {phase} ({train}) the train limit is {limit}, and {count} operating round follows a stock round.",
        "In phase {phase} ({train}) the train limit is {limit}, and {count} operating rounds follow a stock round.",
        phase.operating_rounds,
        phase=phase.number,
        train=train.name,
        limit=phase.train_limit,
    )
    return joined([figures, _COLOURS[phase.colour]])
