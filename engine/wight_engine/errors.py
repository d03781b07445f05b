"""The engine's exceptions, and the codes of its refusals."""

from dataclasses import dataclass

from wight_engine.box.money import BID_STEP
from wight_engine.message import Message
from wight_engine.types import Json, RefusalCode, SetupCode
from wight_engine.wording import filled, params_of, say

REFUSALS: dict[RefusalCode, str] = {
    "malformed_command": "The command has an unknown type, or a field is missing or of the wrong kind.",
    "unknown_name": "No corporation, private, train, tile or hex has that name.",
    "game_over": "The game has ended.",
    "wrong_step": "That kind of command is not possible at this step.",
    "not_enough_cash": "The player or corporation cannot pay.",
    "bid_too_low": f"A bid must beat the highest one by {BID_STEP}.",
    "bid_too_high": "A bidder must keep enough for the cheapest item left.",
    "not_for_sale": "The auction, the bank, the IPO or the market does not have that to sell.",
    "bad_price": "That is not a par price of the corporation, or not a price that a train may fetch.",
    "already_started": "The corporation has been started.",
    "not_started": "The corporation has not been started.",
    "layer_closed": "The corporation's layer is not open yet.",
    "bankrupt_twice": "A corporation that went bankrupt twice in this stock round must wait for the next.",
    "already_bought": "The player has made this turn's purchase, and may neither buy nor sell.",
    "already_sold": "The player has sold shares of that corporation in this turn.",
    "sold_this_round": "The player sold that corporation or private in this stock round.",
    "certificate_limit": "The player has no room for another certificate.",
    "must_sell": "The player is over the certificate limit, and must sell shares.",
    "share_reserved": "The last share of the IPO is kept for a private.",
    "presidents_certificate": "The president's certificate cannot be split that way.",
    "not_owned": "The player does not hold those shares or that private.",
    "too_early": "Privates cannot be sold in the first stock round.",
    "no_exchange": "The private has no share to be exchanged for.",
    "home_tile_required": "The corporation must lay a tile on its home hex.",
    "second_tile": "Two tiles may be laid only when both are yellow and have no city.",
    "tile_unavailable": "No copy of the tile is left.",
    "wrong_colour": "The tile's colour is not the hex's next, or the phase does not allow it.",
    "tile_mismatch": "The tile's label or stops do not match the hex's.",
    "bad_rotation": "The tile cannot be turned that way.",
    "track_off_map": "Track would cross a wall, leave the map or point at the pier.",
    "track_not_kept": "The tile does not keep the existing track.",
    "not_connected": "The corporation's network does not reach there.",
    "insolvent": "An insolvent corporation cannot pay for terrain.",
    "out_of_reach": "The upgrade adds nothing within reach of the corporation's biggest train.",
    "no_free_slot": "The stop has no free slot for a token.",
    "already_tokened": "The corporation has a token on that hex.",
    "must_run": "The corporation has a legal run, and must make one.",
    "no_such_train": "The corporation, the seller or the depot does not have that train.",
    "no_such_track": "A route needs two stops or more, and must follow real track.",
    "repeats_stop": "A route visits a stop twice.",
    "reenters_hex": "A route comes back to a hex that it has left.",
    "ends_in_halt": "A route starts or ends at a halt.",
    "no_token": "A route has no city with one of the corporation's tokens.",
    "too_long": "A route has more stops than its train may count.",
    "bad_halts": "A route cannot count that many halts.",
    "shared_track": "A piece of track is used twice.",
    "no_home": "No route includes the home token.",
    "not_joined": "The routes do not hang together.",
    "blocked": "The routes pass through a blocked city more than once.",
    "must_buy_train": "A corporation with no train and enough cash must buy one.",
    "sale_forbidden": "These two corporations may not trade that train.",
    "already_declined": "The seller has declined that price or a higher one in this turn.",
    "corporation_required": "Outside the run step, a best run needs a corporation.",
}


class Refused(Exception):
    """`code` is stable, for programs; `message` is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    @property
    def params(self) -> Json:
        """The values that `message` was made from."""
        return params_of(self.message)

    def __str__(self) -> str:
        return str(self.message)


class IllegalCommand(Refused):
    """A command or a question breaks a rule. The game is unchanged. `REFUSALS` lists the codes."""

    code: RefusalCode

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(code, message)


class InvalidSetup(Refused, ValueError):
    """No game can start with these players or options."""

    code: SetupCode

    def __init__(self, code: SetupCode, message: str) -> None:
        super().__init__(code, message)


class UnknownRevision(InvalidSetup):
    """The game was played under a revision of the rules that this release does not know."""


@dataclass(frozen=True, slots=True)
class Objection:
    """Why something is not allowed.

    A `why_not_…` function returns one instead of raising. So `legal()` can filter its offers with the
    check that `apply()` makes, and only `apply()` spends time on formatting the message.
    """

    code: RefusalCode
    wording: str

    def refusal(self, **figures: object) -> IllegalCommand:
        return IllegalCommand(self.code, filled(self.wording, figures))


# Translators: {thing} is such as "a share of IOW", "a 2+1" or "building on G5".
CANNOT_PAY = Objection("not_enough_cash", "{buyer} has £{cash:,}, and {thing} costs £{cost:,}.")


def message_of(error: object) -> str:
    """What `str` gives, except that a `Message` stays one."""
    text = getattr(error, "message", None) or next(iter(getattr(error, "args", ())), error)
    return text if isinstance(text, Message) else str(error)


def quoted(value: object) -> str:
    """Somebody's input, made short and safe to show in a message."""
    if not isinstance(value, str):
        return say("a value of type {type}", type=type(value).__name__)
    return repr(value) if len(value) <= 40 else f"{value[:40]!r}…"
