"""What phases and privates do that their figures do not show, in words for players."""

from wight_engine.box.companies import FERRY, PRIVATES
from wight_engine.box.trains import FERRY_PHASE, FREE_MARKET_PHASE, SOUTHERN_RAILWAY_PHASE, TRAINS


def phase_notes(phase: int) -> list[str]:
    notes = [f"{t.name} trains rust." for t in TRAINS.values() if t.rusted_by and TRAINS[t.rusted_by].phase == phase]
    if phase == FERRY_PHASE:
        notes.append(f"The bank offers the {PRIVATES[FERRY].name}.")
    if phase == FREE_MARKET_PHASE:
        notes += ["The certificate limit is lifted.", "Sales no longer move prices."]
    if phase == SOUTHERN_RAILWAY_PHASE:
        notes += [
            "The Southern Railway forms.",
            "Building closes at the next stock round.",
            "Nationalisation begins when a round ends and every corporation with a president has a train.",
        ]
    return notes


def private_notes(private: str) -> list[str]:
    if private == FERRY:
        return [f"The bank sells it from phase {FERRY_PHASE}.", "Buying it closes all other privates, with no payment."]
    return []
