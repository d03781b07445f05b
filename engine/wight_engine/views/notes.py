"""What phases and privates do that their figures do not show, in words for players."""

from wight_engine.box.companies import FERRY, PRIVATES
from wight_engine.box.trains import FERRY_PHASE, FREE_MARKET_PHASE, SOUTHERN_RAILWAY_PHASE, TRAINS
from wight_engine.wording import say


def phase_notes(phase: int) -> list[str]:
    rusting = [train for train in TRAINS.values() if train.rusted_by and TRAINS[train.rusted_by].phase == phase]
    notes: list[str] = [say("{train} trains rust.", train=train.name, code="trains_rust") for train in rusting]
    if phase == FERRY_PHASE:
        notes.append(say("The bank offers the {private}.", private=PRIVATES[FERRY].name, code="private_offered"))
    if phase == FREE_MARKET_PHASE:
        notes += [
            say("The certificate limit is lifted.", code="no_certificate_limit"),
            say("Sales no longer move prices.", code="sales_move_no_price"),
        ]
    if phase == SOUTHERN_RAILWAY_PHASE:
        notes += [
            say("The Southern Railway forms.", code="southern_railway_forms"),
            say("Building closes at the next stock round.", code="building_closes"),
            say(
                "Nationalisation begins when a round ends and every corporation with a president has a train.",
                code="nationalisation_begins",
            ),
        ]
    return notes


def private_notes(private: str) -> list[str]:
    if private != FERRY:
        return []
    return [
        say("The bank sells it from phase {phase}.", phase=FERRY_PHASE, code="sold_from_phase"),
        say("Buying it closes all other privates, with no payment.", code="closes_privates"),
    ]
