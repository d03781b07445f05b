"""The Fishbourne Ferry Company: it comes late, and closes the other privates."""

from wight_engine.box.companies import FERRY
from wight_engine.state import State


def offer_ferry(state: State) -> None:
    state.bank_privates = tuple(sorted((*state.bank_privates, FERRY)))
    if log := state.log:
        log.record({"type": "private_offered", "private": FERRY})


def close_the_other_privates(state: State) -> None:
    if log := state.log:
        held = [private for player in state.players for private in player.privates if private != FERRY]
        for private in sorted([*held, *state.bank_privates]):
            log.record({"type": "private_closed", "private": private})
    state.bank_privates = ()
    for player in state.players:
        player.privates = (FERRY,) if FERRY in player.privates else ()
