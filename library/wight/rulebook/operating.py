"""A corporation's turn, up to its dividend."""

from collections.abc import Iterator

from wight.rulebook.topic import topic
from wight.types import Topic
from wight_engine.board.island import island
from wight_engine.box.companies import SHARES
from wight_engine.box.money import SUBSIDY
from wight_engine.box.switches import Rules
from wight_engine.box.tiles import TILES_PER_TURN
from wight_engine.wording import any_of, say


def topics(rules: Rules) -> Iterator[Topic]:
    yield topic(
        "operating_round",
        say("Operating round"),
        say(
            "Each floated corporation has a turn, the dearest first. It lays track, places a token, runs its trains, "
            "pays out or withholds, and buys trains, in that order."
        ),
        say("Privates pay their owners before the first turn. A step that leaves no choice is often skipped."),
    )
    yield topic(
        "treasury",
        say("Treasury"),
        say(
            "A corporation's own money, which pays for its track, tokens and trains. Players can neither take from it "
            "nor add to it, and it counts for nothing at the end."
        ),
    )
    yield from _building(rules)
    yield from _running(rules)


def _building(rules: Rules) -> Iterator[Topic]:
    costs = sorted({hex.cost for hex in island(rules.two_player_map).hexes.values() if hex.cost})
    yield topic(
        "track",
        say("Track"),
        say(
            "A corporation may lay one tile in its turn, or {tiles} yellow ones without a city. Each must join track "
            "that leads to one of its tokens. All track is there for every corporation to use.",
            tiles=TILES_PER_TURN,
        ),
        say(
            "Tiles are free, but the first on hills or on water costs {cost}.",
            cost=any_of(say("£{amount:,}", amount=cost) for cost in costs),
        ),
        say(
            "A bare hex takes a yellow tile. Later phases let green replace yellow, and brown replace green. Such an "
            "upgrade keeps the old track, and must add something that the corporation's biggest train can reach."
        ),
        say("A hex with a letter takes only tiles with that letter. No track may cross a red line or the coast."),
    )
    yield topic(
        "stops",
        say("Cities, towns and halts"),
        say(
            "These are the stops of a route. Cities and towns earn the sum that they show, and cities hold tokens. A "
            "halt earns a subsidy instead."
        ),
        say("Ryde Pier counts as a city without room for a token. It earns more as green and brown tiles come in."),
    )
    yield topic(
        "token",
        say("Token"),
        say(
            "A corporation's station in a city. Every route must call at one. A city that is full of other "
            "corporations' tokens is in the way of your trains."
        ),
        say(
            "The home token is free. A corporation may buy one more in each turn, for a free slot that its track "
            "reaches, and has at most one on a hex."
        ),
        say(
            "Any route may end in a full city, but all of a corporation's trains together may pass through such a "
            "city only once. A city that holds a bankrupt corporation's token is in nobody's way."
        ),
    )


def _running(rules: Rules) -> Iterator[Topic]:
    yield topic(
        "run",
        say("Run"),
        say(
            "Each train may travel one route: a line of track that joins two or more stops, and calls at one of the "
            "corporation's tokens. It earns what its stops are worth."
        ),
        say("A route calls at no stop twice, and neither begins nor ends at a halt."),
        say("It may come back to a hex that it has left.")
        if rules.re_enter_hexes
        else say("It may not come back to a hex that it has left."),
        say(
            "A corporation's routes share no track, but must be joined at stops, and one of them calls at its home "
            "token. A corporation earns nothing without a route, or without a train, owned or leased."
        ),
    )
    yield topic(
        "revenue",
        say("Revenue"),
        say("What a corporation's trains earn from cities and towns in one run. It is paid out or withheld."),
    )
    yield topic(
        "subsidy",
        say("Subsidy"),
        say(
            "Each halt that a corporation's own train is paid for earns £{subsidy}. That always goes to the treasury, "
            "and never to the shareholders.",
            subsidy=SUBSIDY,
        ),
    )
    yield topic(
        "dividend",
        say("Paying out and withholding"),
        say(
            "Paying out gives the players a dividend: the revenue divided by {shares}, for each share that they hold. "
            "Withholding puts the revenue in the treasury, and lowers the share price.",
            shares=SHARES,
        ),
        say("Shares in the IPO and in the market earn nothing, for anybody."),
    )
