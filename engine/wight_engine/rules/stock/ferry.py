"""The Fishbourne Ferry Company: it comes late, and closes the other privates."""

from wight_engine.box.companies import FERRY, PRIVATES
from wight_engine.state import State


def offer_ferry(state: State) -> None:
    state.bank_privates = tuple(sorted((*state.bank_privates, FERRY)))
    state.record(
        {"type": "private_offered", "private": FERRY, "text": f"The bank offers the {PRIVATES[FERRY].name} for sale."}
    )


def close_the_other_privates(state: State) -> None:
    held = [private for player in state.players for private in player.privates if private != FERRY]
    for private in sorted([*held, *state.bank_privates]):
        state.record({"type": "private_closed", "private": private, "text": f"The {PRIVATES[private].name} closes."})
    state.bank_privates = ()
    for player in state.players:
        player.privates = (FERRY,) if FERRY in player.privates else ()
