"""The moves that the expert chooses among: the engine's offers, with a few numbers from each range."""

from typing import Final

from wight.bots.bot import at_price
from wight.bots.expert import building
from wight.bots.expert.imagination import Imagination
from wight.bots.expert.judged import Judged
from wight.bots.expert.traits import PLACES
from wight.types import BuyTrainOffer, CommandLike, Offer, ParCommand, SellSharesCommand
from wight_engine.box.companies import PRESIDENT_SHARES, PRIVATES, SHARES_TO_FLOAT
from wight_engine.box.money import PAR_PRICES, TRAIN_PRICE_STEP
from wight_engine.rules.flow import STEPS
from wight_engine.rules.operating import depot, run, track
from wight_engine.rules.stock.starting import par_prices
from wight_engine.search.best_run import search
from wight_engine.state import State, TrainRequest

A_POUND: Final = 0.06  # in the prior of a lay or a token, for each pound of its rating
A_POUND_MORE: Final = 0.02  # in that of selling a train, for each pound above its price, which the network does not see
MOST_PREMIUM: Final = 1_000
HIGH_BID: Final = 200  # above it bids rise by a quarter, so that an auction is short however rich the players are
FEW: Final = 3  # shares
LATE_TURN: Final = 25  # few games get so far, and one that trades on to the last turn would take over 10,000 commands


class Candidate:
    after: Judged  # once it has been tried out

    def __init__(self, command: CommandLike, owner: str, trait: str, second_trait: str = "", hint: float = 0.0) -> None:
        self.command = command
        self.first = PLACES[owner][trait]
        self.second = PLACES[owner][second_trait or trait]
        self.hint = hint  # the part of its prior that is not the network's
        self.prior = 0.0
        self.edge = 0.0  # of the player who makes it over the others, afterwards
        self.promise = 0.0  # what a search has added to its merit


def candidates(state: State, imagination: Imagination, lays: int, run_steps: int) -> list[Candidate]:
    """At least one. So many `lays` are tried on the map, and the route search gets so many steps."""
    if state.step == "run":
        return _runs(state, run_steps)
    offers: list[Offer] = [{"type": "pass"}] if state.step == "track" else STEPS[state.step].offers(state)
    found = []
    if state.step in ("track", "home_tile"):
        for rating, lay in building.lays(state, imagination, lays):
            cost = "costly" if track.cost_of(state, state.board.island.hexes[lay["hex"]]) else "free"
            found.append(Candidate(lay, state.acting, "lay", cost, A_POUND * rating))
    elif state.step == "token":
        for rating, token in building.tokens(state, offers, imagination):
            found.append(Candidate(token, state.acting, "token", "", A_POUND * rating))
    keeps_shares = state.turn >= LATE_TURN and any(offer["type"] == "pass" for offer in offers)
    for offer in offers:
        if not (keeps_shares and offer["type"] == "sell_shares"):
            _add(found, state, offer)
    return found


def _add(found: list[Candidate], state: State, offer: Offer) -> None:
    if offer["type"] == "pass" or offer["type"] == "decline":
        found.append(Candidate(offer, "", f"pass {state.step}"))
    elif offer["type"] == "sell_shares":
        _add_sale(found, state, offer)
    elif offer["type"] == "buy_share":
        source = "from ipo" if offer["source"] == "ipo" else "from market"
        found.append(Candidate(offer, offer["corporation"], "buy", source))
    elif offer["type"] == "par":
        _add_start(found, state, offer)
    elif offer["type"] == "buy_train":
        if "seller" in offer:
            _add_train_sales(found, state, offer)
        else:
            is_new = offer["train"] == depot.next_train(state).name
            found.append(Candidate(offer, state.acting, "new train" if is_new else "old train"))
    elif offer["type"] == "dividend":
        found.append(Candidate(offer, state.acting, offer["kind"]))
    elif offer["type"] == "bid":
        least, most = offer["amount"]["min"], offer["amount"]["max"]
        amount = least if least <= HIGH_BID else min(least + least // 4, most)
        found.append(Candidate({"type": "bid", "amount": amount}, "", "bid"))
    elif offer["type"] == "buy_private":
        found.append(Candidate(offer, "", f"buy {offer['private']}"))
    elif offer["type"] == "sell_private":
        found.append(Candidate(offer, "", f"sell {offer['private']}"))
    elif offer["type"] == "exchange_private":
        found.append(Candidate(offer, PRIVATES[offer["private"]].exchanges_for or "", "exchange"))
    elif offer["type"] == "discard_train":
        found.append(Candidate(offer, state.acting, _rank(state, state.acting, offer["train"])))
    elif offer["type"] == "accept" and state.request:
        _add_consent(found, offer, state.request, state.rules.figures.train_price[state.request.train])


def _add_consent(found: list[Candidate], offer: Offer, request: TrainRequest, printed: int) -> None:
    """A buyer may ask hundreds of times in a game, and so would find each low price that the network misjudges."""
    if request.price >= printed:
        hint = A_POUND_MORE * min(request.price - printed, MOST_PREMIUM)
        found.append(Candidate(offer, request.seller, "accept", "printed price", hint))


def _runs(state: State, steps: int) -> list[Candidate]:
    corporation = state.actor
    terms = run.terms_of(state, corporation)
    best = search(state.board, terms, "revenue", steps)
    found = [Candidate(best.command(), "", "pass run")]
    if not state.building_closed and not state.nationalisation and not corporation.in_receivership:
        other = search(state.board, terms, "total", steps)
        if other.revenue + other.subsidy > best.revenue + best.subsidy:
            found.append(Candidate(other.command(), state.acting, "subsidy"))
    return found


def _add_sale(found: list[Candidate], state: State, sale: SellSharesCommand) -> None:
    corporation, count = state.corporations[sale["corporation"]], sale["count"]
    held = spare = corporation.held[state.seat]
    if corporation.is_led_by(state.seat):
        spare -= max(PRESIDENT_SHARES, sorted(corporation.held)[-2])
    if count <= FEW or count in (spare, held):
        lot = "all" if count == held else "spare" if count == spare else "one" if count == 1 else "few"
        found.append(Candidate(sale, corporation.id, "resign" if count > spare else "sell", lot))


def _add_start(found: list[Candidate], state: State, start: ParCommand) -> None:
    name, price = start["corporation"], start["price"]
    prices, cash = par_prices(state.corporations[name]), state.players[state.seat].cash
    if price == prices[-1]:
        found.append(Candidate(start, name, "start", "highest par"))
    elif SHARES_TO_FLOAT * price <= cash < SHARES_TO_FLOAT * prices[prices.index(price) + 1]:
        found.append(Candidate(start, name, "start", "par to float"))
    elif price == prices[0] or price in PAR_PRICES:
        found.append(Candidate(start, name, "start", "lowest par" if price == prices[0] else "middle par"))


def _add_train_sales(found: list[Candidate], state: State, offer: BuyTrainOffer) -> None:
    buyer, seller = state.actor, state.corporations[offer["seller"]]
    least, most, step = offer["price"]["min"], offer["price"]["max"], TRAIN_PRICE_STEP
    if seller.president == buyer.president:
        trait, new = _rank(state, seller.id, offer["train"]), depot.next_price(state)
        prices = [
            (least, "least price"),
            (most, "most price"),
            ((new - seller.cash + step - 1) // step * step, "price to fund"),  # a new train for the seller
            ((buyer.cash - new) // step * step, "price to keep"),  # enough for one
        ]
    elif state.rules.site_rules or state.declined:
        return  # where the seller is not asked a sale rests on a deal, and the expert makes none
    else:
        printed = state.rules.figures.train_price[offer["train"]]
        trait, prices = "rival's train", [((printed + step - 1) // step * step, "printed price")]
    taken: list[int] = []
    for price, kind in prices:
        if least <= price <= most and price not in taken:
            taken.append(price)
            found.append(Candidate(at_price(offer, price), seller.id, trait, kind))


def _rank(state: State, owner: str, train: str) -> str:
    return "biggest train" if state.corporations[owner].trains[-1].name == train else "smallest train"
