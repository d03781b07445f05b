"""The state as JSON data, for frontends."""

from typing import Final, cast

from wight_engine.board.links import DEAD_END
from wight_engine.rules.ending import OVER, bank_cash, result
from wight_engine.rules.nationalisation import southern_railway_exists
from wight_engine.rules.operating import depot
from wight_engine.rules.operating.run import terms_of
from wight_engine.rules.stock.starting import open_layer
from wight_engine.rules.worth import certificate_limit, certificates, holding_value, private_value, sale_price, value
from wight_engine.state import Corporation, Player, State, TrainRequest
from wight_engine.types import (
    AuctionView,
    Consent,
    CorporationView,
    Earnings,
    Network,
    NetworkLink,
    NetworkStop,
    PlayerView,
    Status,
    Step,
    Trigger,
    View,
)

_STATUSES: Final[tuple[Status, ...]] = ("bankrupt", "floated", "insolvent", "nationalised", "operated")


def view(state: State) -> View:
    over, step = state.step == OVER, cast(Step, state.step)
    return {
        "round": {"kind": state.round, "turn": state.turn, "number": state.number},
        "phase": state.phase.number,
        "to_act": None if over else {"player": state.to_act().name, "corporation": state.acting or None, "step": step},
        "priority": state.players[state.priority].name,
        "players": {player.name: _player(state, player) for player in state.players},
        "corporations": {name: _corporation(state, c) for name, c in state.corporations.items()},
        "market_order": list(state.market_order),
        "open_layer": open_layer(state),
        "bank_cash": bank_cash(state),
        "bank_privates": list(state.bank_privates),
        "depot": {
            "next": depot.next_train(state).name,
            "left": depot.left_of_next(state),
            "discarded": [train.name for train in state.discarded],
        },
        "tiles": {hex: {"tile": new.tile.name, "rotation": new.rotation} for hex, new in state.board.laid().items()},
        "tile_supply": dict(zip(state.board.island.supply, state.board.supply, strict=True)),
        "building_closed": state.building_closed,
        "southern_railway": southern_railway_exists(state),
        "nationalisation": state.nationalisation,
        "certificate_limit": certificate_limit(state),
        "train_limit": state.phase.train_limit,
        "operating_rounds": state.operating_rounds if state.round == "operating" else state.phase.operating_rounds,
        "operating_order": list(state.operating_order),
        "auction": _auction(state) if state.round == "auction" else None,
        "run": _run(state) if step == "run" else None,
        "earnings": _earnings(state) if step == "dividend" else None,
        "consent": _consent(state, state.request) if state.request else None,
        "ending": None if over else cast("Trigger | None", state.ending),
        "result": result(state) if over else None,
    }


def _player(state: State, player: Player) -> PlayerView:
    seat = player.seat
    held = [c for c in state.corporations.values() if c.held[seat]]
    return {
        "cash": player.cash,
        "value": value(state, player),
        "certificates": certificates(state, player),
        "privates": list(player.privates),
        "shares": {c.id: c.held[seat] for c in held},
        "holding_values": {c.id: holding_value(state, player, c) for c in held},
        "private_value": private_value(state, player),
    }


def _corporation(state: State, corporation: Corporation) -> CorporationView:
    status = [name for name in _STATUSES if getattr(corporation, name)]
    if corporation.in_receivership:
        status.append("receivership")
    return {
        "president": None if corporation.president is None else state.players[corporation.president].name,
        "cash": corporation.cash,
        "price": corporation.price or None,
        "sale_price": sale_price(state, corporation) if corporation.price else None,
        "par": corporation.par or None,
        "ipo": corporation.ipo,
        "market": corporation.market,
        "trains": [train.name for train in corporation.trains],
        "tokens": list(state.board.tokens.get(corporation.id, ())),
        "status": status,
        "revenue": corporation.revenue,
    }


def _auction(state: State) -> AuctionView:
    auction = state.auction
    return {
        "items": list(auction.items),
        "bid": auction.bid or None,
        "bidder": None if auction.bidder is None else state.players[auction.bidder].name,
        "passed": [state.players[seat].name for seat in auction.passed],
    }


def _consent(state: State, request: TrainRequest) -> Consent:
    return {"buyer": state.acting, "seller": request.seller, "train": request.train, "price": request.price}


def _earnings(state: State) -> Earnings:
    return {"revenue": state.actor.revenue, "subsidy": state.subsidy}


def _run(state: State) -> Network:
    """The trains, and the stops and links that are joined to the corporation's tokens."""
    board, terms = state.board, terms_of(state, state.actor)
    tokens = board.tokens[terms.corporation]
    reached = list(tokens)
    links: dict[int, NetworkLink] = {}
    seen, blocked = set(tokens), terms.blocked(board)
    for stop in reached:
        for link in board.node(stop).links:
            if link.key not in links and link.number != DEAD_END and link.to != stop:
                links[link.key] = {"from": stop, "to": link.to, "via": list(link.via)}
                if link.to not in seen:
                    seen.add(link.to)
                    reached.append(link.to)
    stops: list[NetworkStop] = [
        {
            "id": stop,
            "hex": board.island.hex_of[stop].id,
            "kind": board.node(stop).stop.kind,
            "revenue": terms.revenue(board.node(stop).stop),
            "blocked": blocked & board.node(stop).bit != 0,
            "token": stop in tokens,
        }
        for stop in reached
    ]
    trains = [train.name for train in terms.trains]
    return {"trains": trains, "leased": terms.fares.lease is not None, "stops": stops, "links": list(links.values())}
