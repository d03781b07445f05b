"""What is worked out about a game: the forecast of its end, and the statistics of its past."""

from wight_schemas.game.fields import GameSchema, flag, listing, mapping, nested, number, player, text
from wight_schemas.game.state import RoundSchema


class ForecastRoundSchema(GameSchema):
    """One operating round of nationalisation."""

    revenues = mapping(number(), "What each corporation would pay out.")
    nationalised = listing(text(), "The corporations that would be nationalised at its end, sorted.")


class ForecastSchema(GameSchema):
    """How nationalisation would go if every corporation made its best run, and built and bought only what it must."""

    hypothetical = flag("Nationalisation has not begun: this is as if it began now.")
    rounds = listing(nested(ForecastRoundSchema), "From the round under way to the end.")
    scores = mapping(number(), "Each player's final value.")
    winners = listing(player(), "The richest; a tie is shared.")


class RoundStatisticsSchema(RoundSchema):
    """The figures at the end of a round, or the latest of the round under way."""

    name = text("A short label: `Auction`, `SR 2` or `OR 2.1`.")
    values = mapping(number(), "Each player's value.")
    cash = mapping(number(), "Each player's cash.")
    prices = mapping(number(), "The share price of each started corporation.")
    revenues = mapping(number(), "The revenue of each corporation that operated in this round.")


class StatisticsSchema(GameSchema):
    """Values, prices and revenues by round, and where each player's money came from."""

    rounds = listing(nested(RoundStatisticsSchema), "Every round so far, in order.")
    income = mapping(mapping(number()), "By player, what they were paid for each reason of a payment.")
    spending = mapping(mapping(number()), "By player, what they paid for each reason. Income less this is their cash.")
    dividends = mapping(mapping(number()), "By player, the dividends that each corporation paid them.")
