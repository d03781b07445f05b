"""What phases and privates do that their figures do not show, in words for players."""

from wight_engine.box.companies import FERRY, PRIVATES
from wight_engine.box.trains import FERRY_PHASE, FREE_MARKET_PHASE, SOUTHERN_RAILWAY_PHASE, TRAINS
from wight_engine.wording import say

Note = tuple[str, str]  # its code and its sentence


def phase_notes(phase: int) -> list[Note]:
    rusting = [train for train in TRAINS.values() if train.rusted_by and TRAINS[train.rusted_by].phase == phase]
    notes: list[Note] = [("trains_rust", say("{train} trains rust.", train=train.name)) for train in rusting]
    if phase == FERRY_PHASE:
        notes.append(("private_offered", say("The bank offers the {private}.", private=PRIVATES[FERRY].name)))
    if phase == FREE_MARKET_PHASE:
        notes += [
            ("no_certificate_limit", say("The certificate limit is lifted.")),
            ("sales_move_no_price", say("Sales no longer move prices.")),
        ]
    if phase == SOUTHERN_RAILWAY_PHASE:
        begins = say("Nationalisation begins when a round ends and every corporation with a president has a train.")
        notes += [
            ("southern_railway_forms", say("The Southern Railway forms.")),
            ("building_closes", say("Building closes at the next stock round.")),
            ("nationalisation_begins", begins),
        ]
    return notes


def private_notes(private: str) -> list[Note]:
    if private != FERRY:
        return []
    return [
        ("sold_from_phase", say("The bank sells it from phase {phase}.", phase=FERRY_PHASE)),
        ("closes_privates", say("Buying it closes all other privates, with no payment.")),
    ]
