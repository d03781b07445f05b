"""How corporations fail, and how the game ends."""

from collections.abc import Iterator

from wight.rulebook.topic import topic
from wight.types import Topic
from wight_engine.box.companies import PRESIDENT_SHARES
from wight_engine.box.money import LEASE_BASE, LEASE_PER_STOP, PRICES, REPAR_PRICES, TURN_LIMIT
from wight_engine.box.switches import Rules
from wight_engine.box.trains import SOUTHERN_RAILWAY_PHASE, TRAINS
from wight_engine.wording import say

_LEASES = {
    "standard": say(
        "The leased train is of the depot's cheapest kind. It earns £{base}, and £{each} for each stop, counting no "
        "more stops than its first number.",
        base=LEASE_BASE,
        each=LEASE_PER_STOP,
    ),
    "original": say(
        "The leased train is of the depot's cheapest kind. It earns half the revenue, and all the subsidy."
    ),
    "simplified": say(
        "The leased train is of the depot's cheapest kind. On any route it earns £{base}, and £{each} times its first "
        "number.",
        base=LEASE_BASE,
        each=LEASE_PER_STOP,
    ),
}


def trouble(rules: Rules) -> Iterator[Topic]:
    yield topic(
        "insolvency",
        say("Insolvency"),
        say(
            "A corporation that ends its turn with a route but no train is insolvent. It runs a leased train and must "
            "withhold, so its price falls, until it can afford a train. No player has to pay for it."
        ),
        _LEASES[rules.lease],
        say("An insolvent corporation may not pay for a token or for terrain."),
        say(
            "It recovers by ending a turn with a train, or by having the money for one when its run is due. It then "
            "makes no run in that turn."
        ),
    )
    yield topic(
        "receivership",
        say("Receivership"),
        say(
            "A corporation is in receivership while nobody holds {needed} of its shares. The player with the priority "
            "runs its trains. In its turns it builds nothing and must withhold, so its price falls.",
            needed=PRESIDENT_SHARES,
        ),
        say(
            "It buys a train only if it has none, and only from the depot. If it has a route and cannot afford a "
            "train, it is insolvent at once. The first player to hold {needed} shares becomes its president.",
            needed=PRESIDENT_SHARES,
        ),
    )
    yield topic(
        "bankruptcy",
        say("Bankruptcy"),
        say(
            "A corporation whose price falls to £{price} is bankrupt. Its shares go back to the IPO, and their holders "
            "get nothing. The game goes on.",
            price=PRICES[0],
        ),
        say(
            "It keeps its money, trains and tokens, and anybody may start it again, at a par of £{lowest} or more. "
            "The priority goes to the player with the fewest shares.",
            lowest=REPAR_PRICES[0],
        ),
        say("When it floats again, it is solvent.")
        if rules.solvent_restart
        else say("If it was insolvent, it still is when it floats again."),
    )


def the_end(rules: Rules) -> Iterator[Topic]:
    yield topic(
        "end",
        say("How the game ends"),
        say(
            "The game ends with an operating round: after the bank breaks, after a share price reaches £{price}, or "
            "when nationalisation is complete. Whoever is worth most then wins.",
            price=PRICES[-1],
        ),
        say("If none of these happens, it ends with stock round {turn}.", turn=TURN_LIMIT),
    )
    yield topic(
        "bank",
        say("Bank"),
        say(
            "The bank breaks when a sale or a corporation's turn leaves the players with more than £{bank:,} in cash "
            "between them. Its figure says how far off that is. It goes on paying, and the game ends with that "
            "operating round, or else the next.",
            bank=rules.figures.bank,
        ),
        say("Treasuries do not count towards this, and the bank cannot break during nationalisation."),
    )
    yield topic(
        "southern_railway",
        say("Southern Railway"),
        say(
            "It forms with the first {train}, and the end is then near. Nationalisation begins as soon as a round ends "
            "with a train in every corporation that has a president.",
            train=next(train.name for train in TRAINS.values() if train.phase == SOUTHERN_RAILWAY_PHASE),
        ),
    )
    yield topic(
        "building_closed",
        say("Building closes"),
        say(
            "If a stock round begins after the Southern Railway has formed, no more tiles or tokens may be placed for "
            "the rest of the game, and halts no longer count."
        ),
    )
    yield topic(
        "nationalisation",
        say("Nationalisation"),
        say(
            "Only operating rounds are left, and after each the corporations that paid out least leave the game. Runs "
            "are shorter: a train is paid for no more stops than its first number."
        ),
        say("A solvent corporation with a president must pay out, and corporations may not trade trains."),
        say("The game ends when no corporation is left.")
        if rules.last_two_run
        else say("The game ends when two corporations or fewer are left."),
    )
    yield topic(
        "nationalised",
        say("Nationalised"),
        say("A nationalised corporation has no more turns. Its price stands, and its shares still count at the end."),
        say(
            "After each round the two that paid out least go, and so does any that ties with them. Withholding counts "
            "as paying out nothing."
        ),
    )
    yield topic(
        "forecast",
        say("Forecast"),
        say(
            "The forecast plays nationalisation to its end. It assumes that every corporation makes the run with the "
            "most revenue, builds nothing, and buys a train only when it must, and that nobody trades shares."
        ),
        say(
            "Before nationalisation has begun, it drops the round under way, and starts nationalisation at once, with "
            "its shorter runs and today's trains and track."
        ),
    )
