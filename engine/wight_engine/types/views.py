"""What `Game.view` gives."""

from typing import Annotated, NotRequired, TypedDict

from wight_engine.types.runs import Earnings, Network
from wight_engine.types.words import Ending, RoundKind, Status, Step, Trigger


class Round(TypedDict):
    """A round of the game."""

    kind: Annotated[RoundKind, "What sort of round it is."]
    turn: Annotated[int, "Goes up by one with each stock round."]
    number: Annotated[int, "Counts the operating rounds of a turn; 1 in other rounds."]


class ToAct(TypedDict):
    """Who is asked, and what for."""

    player: Annotated[str, "The player who decides."]
    corporation: Annotated[str | None, "The corporation that they act for; null when they act for themselves."]
    step: Annotated[Step, "The kind of decision."]


class PlayerView(TypedDict):
    """What a player has."""

    cash: Annotated[int, "Their money."]
    value: Annotated[int, "Their score if the game ended now."]
    certificates: Annotated[int, "What counts against the certificate limit."]
    privates: Annotated[list[str], "The private companies that they own."]
    shares: Annotated[dict[str, int], "Shares by corporation, with no entry for none."]
    holding_values: Annotated[dict[str, int], "What their shares of each corporation add to `value`."]
    private_value: Annotated[int, "What their privates add to `value`."]


class CorporationView(TypedDict):
    """What a corporation has, and who owns it."""

    president: Annotated[str | None, "Null before it starts, in receivership and after bankruptcy."]
    cash: Annotated[int, "Its treasury."]
    price: Annotated[int | None, "The market price of a share; null until it is started."]
    sale_price: Annotated[int | None, "What a share sells for and scores: `price`, or half of it without a train."]
    par: Annotated[int | None, "The price of a share in the IPO; null until it is started."]
    ipo: Annotated[int, "Shares in the IPO."]
    market: Annotated[int, "Shares in the market."]
    trains: Annotated[list[str], "Its trains."]
    tokens: Annotated[list[str], "The cities that hold its tokens."]
    status: Annotated[list[Status], "All that apply."]
    revenue: Annotated[int, "The revenue of its last run."]


class Depot(TypedDict):
    """The trains for sale at face value."""

    next: Annotated[str, "The type of the next new train."]
    left: Annotated[int | None, "How many of that type are left; null when there is no end to them."]
    discarded: Annotated[list[str], "Trains that corporations gave back."]


class LaidTile(TypedDict):
    """A tile on the map."""

    tile: Annotated[str, "Its name."]
    rotation: Annotated[int, "Sixths of a turn, clockwise: 0 to 5."]


class AuctionView(TypedDict):
    """The auction under way."""

    items: Annotated[list[str], "The privates and president's certificates still for sale."]
    bid: Annotated[int | None, "The highest bid so far."]
    bidder: Annotated[str | None, "Who made it."]
    passed: Annotated[list[str], "Who is out of this auction."]


class Consent(TypedDict):
    """The sale that the seller's president is asked to agree to."""

    buyer: Annotated[str, "The corporation that asks."]
    seller: Annotated[str, "The corporation that has the train."]
    train: Annotated[str, "The type of train."]
    price: Annotated[int, "What the buyer would pay."]


class Result(TypedDict):
    """How the game ended."""

    reason: Annotated[Ending, "An ending of the rules, `ended_early` if it was stopped, or `resignation`."]
    scores: Annotated[dict[str, int], "Each player's final value."]
    winners: Annotated[list[str], "The richest of those who have not resigned; a tie is shared."]
    resigned: NotRequired[Annotated[list[str], "If any have resigned: they come last, the first of these lowest."]]


class View(TypedDict):
    """The whole position."""

    round: Annotated[Round, "The round under way, or the one in which the game ended."]
    phase: Annotated[int, "It is set by the newest type of train."]
    to_act: Annotated[ToAct | None, "Null when the game is over."]
    priority: Annotated[str, "Who opens the next stock round."]
    players: Annotated[dict[str, PlayerView], "By name."]
    corporations: Annotated[dict[str, CorporationView], "All eight, by id."]
    market_order: Annotated[list[str], "The started corporations, highest price first and then top marker first."]
    open_layer: Annotated[int, "The highest layer whose corporations may be started."]
    bank_cash: Annotated[int, "What the players may yet gain before the bank breaks. It can be negative."]
    bank_privates: Annotated[list[str], "The privates that the bank has for sale."]
    depot: Annotated[Depot, "The trains for sale."]
    tiles: Annotated[dict[str, LaidTile], "The laid tiles, by hex."]
    tile_supply: Annotated[dict[str, int], "The copies left of each tile."]
    building_closed: Annotated[bool, "No more tiles or tokens may be placed."]
    southern_railway: Annotated[bool, "The first 9+5 has been bought."]
    nationalisation: Annotated[bool, "Nationalisation has begun."]
    certificate_limit: Annotated[int | None, "Certificates that a player may hold; null once there is no limit."]
    train_limit: Annotated[int, "Trains that a corporation may own."]
    operating_rounds: Annotated[int, "How many operating rounds this set has."]
    operating_order: Annotated[list[str], "The corporations of this operating round; empty in other rounds."]
    auction: Annotated[AuctionView | None, "Null once the opening auction is over."]
    run: Annotated[Network | None, "Null except at step `run`."]
    earnings: Annotated[Earnings | None, "Null except at step `dividend`."]
    consent: Annotated[Consent | None, "Null except at step `consent`."]
    ending: Annotated[Trigger | None, "What will end the game with this or the next operating round."]
    result: Annotated[Result | None, "Null until the game is over."]
