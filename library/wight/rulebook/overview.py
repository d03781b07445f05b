"""The goal, the order of play, the privates and the auction."""

from collections.abc import Iterator

from wight.rulebook.topic import topic
from wight.types import Topic
from wight_engine.box.companies import CHARTERS, FERRY, PRIVATE_SALE_DISCOUNT, PRIVATES
from wight_engine.box.money import BID_STEP
from wight_engine.box.switches import Rules
from wight_engine.box.trains import FERRY_PHASE
from wight_engine.rules.auction import ITEMS
from wight_engine.wording import all_of, joined, say


def in_brief(rules: Rules) -> Iterator[Topic]:
    yield topic(
        "goal",
        say("How to win"),
        say(
            "Whoever is worth most at the end wins, counting cash, shares and private companies. You get rich by "
            "owning shares of railways that run trains and pay dividends."
        ),
        say("Nothing is hidden, and nothing is left to chance. Players who are worth the same share the win."),
    )
    yield topic(
        "worth",
        say("Worth"),
        say(
            "A player's score: their cash, their shares at what they would sell for, and their privates at their "
            "value. Shares can count half while their corporation has no train. A corporation's own money counts for "
            "nobody."
        ),
    )
    yield topic(
        "corporation",
        say("Corporation"),
        say(
            "A railway that players own through shares. It has its own money, tokens and trains, and its president "
            "decides for it."
        ),
    )
    yield topic(
        "rounds",
        say("Order of play"),
        say(
            "The game opens with an auction. After that, each stock round, in which players trade shares, is followed "
            "by operating rounds, in which the corporations build and run."
        ),
        joined(
            say("{players} players start with £{cash:,} each.", players=players, cash=cash)
            for players, cash in rules.figures.starting_cash.items()
        ),
    )


def opening(rules: Rules) -> Iterator[Topic]:
    value, income = rules.figures.private_value, rules.figures.private_income
    yield topic(
        "auction",
        say("Opening auction"),
        say(
            "You bid for the right to choose one of the items left, and then pay for that item too. If everybody "
            "passes, the player who was asked first chooses without a bid."
        ),
        say(
            "The items are the privates {privates}, and the presidencies of {corporations}. There is an auction for "
            "each, and the winner must take one.",
            privates=all_of(item for item in ITEMS if item in PRIVATES),
            corporations=all_of(item for item in ITEMS if item in CHARTERS),
        ),
        say(
            "Each bid is at least £{step} more than the last, and must leave you enough for the cheapest item. If you "
            "pass, you are out of that auction only.",
            step=BID_STEP,
        ),
        say("The player with the most cash afterwards opens the first stock round."),
    )
    yield topic(
        "private",
        say("Private"),
        say("A small company without shares or trains. It pays its owner a fixed income in every operating round."),
        *(
            say(
                "{private} ({name}) is worth £{value:,}, and pays £{income:,}.",
                private=private.id,
                name=private.name,
                value=value[private.id],
                income=income[private.id],
            )
            for private in PRIVATES.values()
        ),
        say(
            "From the second stock round on, the bank buys a private for £{discount} less than its value, or for "
            "nothing if it is worth less than that. It sells it again at its full value.",
            discount=PRIVATE_SALE_DISCOUNT,
        ),
    )
    yield topic(
        "exchange",
        say("Exchange"),
        say(
            "In a stock round you may give up a private for a free share of its corporation, once that has been "
            "started. The last share of the IPO is reserved for this."
        ),
        joined(
            say("{private} is exchanged for {corporation}.", private=private.id, corporation=private.exchanges_for)
            for private in PRIVATES.values()
            if private.exchanges_for
        ),
        say("An exchange is not your purchase for the turn. The private leaves the game, and its income ends."),
    )
    yield topic(
        "ferry",
        PRIVATES[FERRY].name,
        say(
            "The bank sells this private from phase {phase} on. When it is bought, all other privates close, and "
            "their owners get nothing.",
            phase=FERRY_PHASE,
        ),
    )
