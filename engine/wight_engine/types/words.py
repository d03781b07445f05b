"""The game's closed sets of words."""

from typing import Literal, get_args

RoundKind = Literal["auction", "stock", "operating"]
Step = Literal[
    "bid", "choose", "trade", "home_tile", "discard", "track", "token", "run", "dividend", "trains", "consent"
]
Status = Literal["bankrupt", "floated", "insolvent", "nationalised", "operated", "receivership"]
Trigger = Literal["bank", "stock_market"]
Ending = Literal[Trigger, "nationalisation", "turn_limit", "ended_early", "resignation"]
Goal = Literal["revenue", "total"]
GOALS: tuple[Goal, ...] = get_args(Goal)
ShareSource = Literal["ipo", "market"]
DividendKind = Literal["payout", "withhold"]
Colour = Literal["white", "yellow", "green", "brown", "blue"]
StopKind = Literal["city", "town", "halt", "pier"]
Terrain = Literal["mountain", "water"]
Remark = Literal["no_route", "no_train", "seller_not_asked", "presidency_lost"]
HintCode = Literal[
    "pass", "end_turn", "lay_no_track", "lay_no_more_track", "lay_no_home_tile", "place_no_token",
    "bid", "buy_private", "sell_private", "exchange_private", "par", "buy_from_ipo", "buy_from_market", "sell_shares",
    "lay_tile", "place_token", "run_routes", "pay_out", "withhold",
    "buy_from_depot", "buy_from_corporation", "discard_train", "accept", "decline",
]  # fmt: skip
PaymentReason = Literal[
    "starting_cash", "bid", "private", "private_income", "share", "share_sale", "private_sale",
    "capital", "terrain", "token", "dividend", "revenue", "subsidy", "train",
]  # fmt: skip
