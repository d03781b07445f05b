"""The state of a game, as `Game.view()` gives it."""

from wight_engine.box.companies import LAYERS
from wight_engine.box.trains import PHASES
from wight_engine.types import Ending, RoundKind, Status, Step, Trigger
from wight_schemas.game.fields import GameSchema, flag, listing, mapping, nested, number, player, text, word
from wight_schemas.game.runs import NetworkSchema


class RoundSchema(GameSchema):
    """A round of the game."""

    kind = word("What sort of round it is.", RoundKind)
    turn = number("Goes up by one with each stock round.")
    number = number("Counts the operating rounds of a turn; 1 in other rounds.", 1)


class ToActSchema(GameSchema):
    """Who is asked, and what for."""

    player = player("The player who decides.")
    corporation = text("The corporation that they act for; null when they act for themselves.", allow_none=True)
    step = word("The kind of decision.", Step)


class PlayerStateSchema(GameSchema):
    """What a player has."""

    cash = number("Their money.")
    value = number("Their score if the game ended now.")
    privates = listing(text(), "The private companies that they own.")
    shares = mapping(number(), "Shares by corporation, with no entry for none.")
    holding_values = mapping(number(), "What their shares of each corporation add to `value`.")
    private_value = number("What their privates add to `value`.")
    certificates = number("What counts against the certificate limit.")


class CorporationStateSchema(GameSchema):
    """What a corporation has, and who owns it."""

    president = player("Null before it starts, in receivership and after bankruptcy.", allow_none=True)
    cash = number("Its treasury.")
    price = number("The market price of a share; null until it is started.", allow_none=True)
    sale_price = number("What a share sells for and scores: `price`, or half of it without a train.", allow_none=True)
    par = number("The price of a share in the IPO; null until it is started.", allow_none=True)
    ipo = number("Shares in the IPO.")
    market = number("Shares in the market.")
    trains = listing(text(), "Its trains.")
    tokens = listing(text(), "The cities that hold its tokens.")
    status = listing(word("", Status), "All that apply.")
    revenue = number("The revenue of its last run.")


class DepotSchema(GameSchema):
    """The trains for sale at face value."""

    next = text("The type of the next new train.")
    left = number("How many of that type are left; null when there is no end to them.", allow_none=True)
    discarded = listing(text(), "Trains that corporations gave back.")


class LaidTileSchema(GameSchema):
    """A tile on the map."""

    tile = text("Its name.")
    rotation = number("Sixths of a turn, clockwise.", 0, 5)


class ResultSchema(GameSchema):
    """How the game ended."""

    reason = word("One of the four endings, or `ended_early` if the host stopped the game.", Ending)
    scores = mapping(number(), "Each player's final value.")
    winners = listing(player(), "The richest; a tie is shared.")


class AuctionSchema(GameSchema):
    """The auction under way."""

    items = listing(text(), "The privates and president's certificates still for sale.")
    bid = number("The highest bid so far.", allow_none=True)
    bidder = player("Who made it.", allow_none=True)
    passed = listing(player(), "Who is out of this auction.")


class ConsentSchema(GameSchema):
    """The sale that the seller's president is asked to agree to."""

    buyer = text("The corporation that asks.")
    seller = text("The corporation that has the train.")
    train = text("The type of train.")
    price = number("What the buyer would pay.")


class EarningsSchema(GameSchema):
    """What the run just made has earned."""

    revenue = number("The sum to pay out or withhold.")
    subsidy = number("The sum that goes to the treasury either way.")


class StateSchema(GameSchema):
    """The whole position."""

    round = nested(RoundSchema, "The round under way, or the one in which the game ended.")
    phase = number("It is set by the newest type of train.", min(PHASES), max(PHASES))
    to_act = nested(ToActSchema, "Null when the game is over.", allow_none=True)
    priority = player("Who opens the next stock round.")
    players = mapping(nested(PlayerStateSchema), "By name.")
    corporations = mapping(nested(CorporationStateSchema), "All eight, by id.")
    market_order = listing(text(), "The started corporations, highest price first and then top marker first.")
    open_layer = number("The highest layer whose corporations may be started.", min(LAYERS), max(LAYERS))
    bank_cash = number("What the players may yet gain before the bank breaks. It can be negative.", None)
    bank_privates = listing(text(), "The privates that the bank has for sale.")
    depot = nested(DepotSchema, "The trains for sale.")
    tiles = mapping(nested(LaidTileSchema), "The laid tiles, by hex.")
    tile_supply = mapping(number(), "The copies left of each tile.")
    certificate_limit = number("Certificates that a player may hold; null once there is no limit.", allow_none=True)
    train_limit = number("Trains that a corporation may own.")
    operating_rounds = number("How many operating rounds this set has.")
    operating_order = listing(text(), "The corporations of this operating round; empty in other rounds.")
    auction = nested(AuctionSchema, "Null once the opening auction is over.", allow_none=True)
    run = nested(NetworkSchema, "Null except at step `run`.", allow_none=True)
    earnings = nested(EarningsSchema, "Null except at step `dividend`.", allow_none=True)
    consent = nested(ConsentSchema, "Null except at step `consent`.", allow_none=True)
    southern_railway = flag("The first 9+5 has been bought.")
    building_closed = flag("No more tiles or tokens may be placed.")
    nationalisation = flag("Nationalisation has begun.")
    ending = word("What will end the game with this or the next operating round.", Trigger, allow_none=True)
    result = nested(ResultSchema, "Null until the game is over.", allow_none=True)
