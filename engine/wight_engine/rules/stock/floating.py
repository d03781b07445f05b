"""Floating a corporation, and the tile that it may have to lay at once on its home hex."""

from wight_engine.box.companies import HOME_CITY, SHARES, SHARES_TO_FLOAT
from wight_engine.errors import IllegalCommand
from wight_engine.rules.market import place_marker
from wight_engine.rules.operating.insolvency import set_insolvent
from wight_engine.rules.operating.tokens import put_token
from wight_engine.rules.operating.track import lay, lay_offers
from wight_engine.rules.payments import BANK, pay
from wight_engine.rules.step import StepRules, record_pass
from wight_engine.state import Corporation, State
from wight_engine.types import LayTileCommand, Offer, PassCommand
from wight_engine.wording import say


def float_if_due(state: State, corporation: Corporation) -> None:
    if corporation.floated or sum(corporation.held) < SHARES_TO_FLOAT:
        return
    corporation.floated, corporation.bankrupt = True, False
    place_marker(state, corporation)
    capital = SHARES * corporation.par
    pay(state, BANK, corporation, capital, "capital")
    if log := state.log:
        log.record(
            {
                "type": "corporation_floated",
                "corporation": corporation.id,
                "capital": capital,
                "payments": log.take_payments(),
            }
        )
    if state.rules.solvent_restart:
        set_insolvent(state, corporation, False)
    if state.building_closed:
        return
    if corporation.id not in state.board.tokens:
        put_token(state, corporation, HOME_CITY[corporation.id])
    if state.board.layout_on(corporation.charter.home).tile.colour == "white":
        state.call(corporation, "home_tile")
        state.tiles_laid = 0


def home_tile_offers(state: State) -> list[Offer]:
    return lay_offers(state) or [{"type": "pass"}]


def lay_home_tile(state: State, command: LayTileCommand) -> None:
    corporation = state.actor
    if command["hex"] != corporation.charter.home:
        raise _home_tile_required(corporation)
    lay(state, corporation, command)
    state.acting, state.step = "", "trade"


def go_without(state: State, command: PassCommand) -> None:
    if lay_offers(state):
        raise _home_tile_required(state.actor)
    record_pass(state, "home_tile")
    state.acting, state.step = "", "trade"


def _home_tile_required(corporation: Corporation) -> IllegalCommand:
    message = say(
        "{corporation} must lay a yellow tile on its home hex, {home}.",
        corporation=corporation.id,
        home=corporation.charter.home,
    )
    return IllegalCommand("home_tile_required", message)


HOME_TILE: StepRules = StepRules(
    say("lay its home tile"), home_tile_offers, {"lay_tile": lay_home_tile, "pass": go_without}
)
