"""The stock round."""

from collections.abc import Iterator

from wight.rulebook.topic import topic
from wight.types import Topic
from wight_engine.box.companies import CHARTERS, LAYERS, PRESIDENT_SHARES, SHARES, SHARES_TO_FLOAT
from wight_engine.box.money import GREATEST_RISE, SPACE
from wight_engine.box.switches import Rules
from wight_engine.box.trains import FREE_MARKET_PHASE
from wight_engine.wording import all_of, joined, say


def topics(rules: Rules) -> Iterator[Topic]:
    yield from _owning()
    yield from _trading(rules)
    yield from _limits(rules)


def _owning() -> Iterator[Topic]:
    yield topic(
        "stock_round",
        say("Stock round"),
        say(
            "In your turn you may sell, and then buy one thing: a share, a new corporation or a private. The round "
            "ends when everybody has passed in a row."
        ),
        say("After a pass you may still act in your next turn, if somebody else keeps the round going."),
        say("What you have sold, you may not buy again in the same round."),
    )
    yield topic(
        "share",
        say("Share"),
        say(
            "One of the {shares} equal parts of a corporation. It earns its part of every dividend, and adds to your "
            "worth.",
            shares=SHARES,
        ),
    )
    yield topic(
        "par",
        say("Par"),
        say(
            "The share price that you choose when you start a corporation. You buy {president} shares at par. A higher "
            "par costs you more, and gives the corporation more money when it floats.",
            president=PRESIDENT_SHARES,
        ),
    )
    yield topic(
        "float",
        say("Floating"),
        say(
            "A corporation floats when players hold {needed} of its {shares} shares. The bank then pays it {shares} "
            "times par. Until then it has no turn, and earns nothing.",
            needed=SHARES_TO_FLOAT,
            shares=SHARES,
        ),
        say(
            "Unless building is closed, it gets a free token in its home city, and a tile there if the hex is bare. It "
            "stays floated when shares are sold."
        ),
    )
    yield topic(
        "president",
        say("President"),
        say(
            "The player with the most shares of a corporation, and at least {needed}. They make all its decisions, "
            "and never pay its bills.",
            needed=PRESIDENT_SHARES,
        ),
        say("Whoever comes to hold more shares than the president takes over. A president may sell everything."),
    )


def _trading(rules: Rules) -> Iterator[Topic]:
    yield topic(
        "ipo",
        say("IPO"),
        say(
            "The initial public offering: a corporation's new shares. They always cost the par price, which goes to "
            "the bank."
        ),
    )
    yield topic(
        "market",
        say("Market"),
        say("Where shares go when players sell them. They can be bought from there, at the share price."),
    )
    yield topic(
        "price",
        say("Share price"),
        say(
            "It starts at par. It rises when the corporation pays out at least as much as the price, and falls when "
            "it withholds or earns nothing. Sales can lower it too."
        ),
        say(
            "A payout moves it up {cells} cells of the market for each time that the price fits into the revenue, and "
            "{most} at most. Without a payout it falls {cells} cells.",
            cells=SPACE,
            most=GREATEST_RISE,
        ),
        say(
            "Once a corporation has had a turn, and until phase {phase}, its price falls a cell for each share that is "
            "sold. At the prices that the market marks, the first share of a sale causes no drop.",
            phase=FREE_MARKET_PHASE,
        ),
    )
    yield topic(
        "half_value",
        say("Half value"),
        say(
            "Once a corporation has had a turn, its shares sell for half the price, and count half, whenever it has "
            "no train."
        )
        if rules.non_operated_full_value
        else say("While a corporation has no train, its shares sell for half the price, and count half."),
    )


def _limits(rules: Rules) -> Iterator[Topic]:
    yield topic(
        "certificate",
        say("Certificates"),
        say(
            "Each share and each private is a certificate, but a president's first {president} shares are one. You may "
            "not buy while you are at the limit, and must sell when you are over it.",
            president=PRESIDENT_SHARES,
        ),
        joined(
            say("With {players} players the limit is {limit:,}.", players=players, limit=limit)
            for players, limit in rules.figures.certificate_limit.items()
        ),
        say("From phase {phase} on there is no limit.", phase=FREE_MARKET_PHASE),
    )
    yield topic(
        "layer",
        say("Layer"),
        say(
            "Corporations can be started layer by layer. A layer opens when a corporation of the one before has had "
            "a turn, or has no share left in its IPO."
        ),
        *(
            say(
                "Layer {layer} has {corporations}, with a par from £{lowest} to £{highest}.",
                layer=number,
                corporations=all_of(each.id for each in CHARTERS.values() if each.layer == number),
                lowest=layer.lowest_par,
                highest=layer.highest_par,
            )
            for number, layer in LAYERS.items()
        ),
    )
    yield topic(
        "priority",
        say("Priority"),
        say("The player with the priority opens the next stock round, and acts for corporations in receivership."),
        say("When a stock round ends, it goes to the player who sits after the last one to pass."),
    )
