"""The numbers in the rules of thumb. The defaults are first guesses, from which training starts."""

from dataclasses import dataclass
from typing import Final

# A style has habits for each stage of the game: phases 2 and 3, 4 to 6, and 7 to 9.
STAGES: Final = 3
STAGE_OF_PHASE: Final = [0, 0, 0, 0, 1, 1, 1, 2, 2, 2]


@dataclass
class Habits:
    # The auction: what items are worth above their cost, in hundreds of pounds
    bhc: float = 0.2
    yhc: float = 0.35
    cmh: float = 0.7
    rpsc: float = 0.9
    cowes: float = 0.7
    isle: float = 0.7
    pair: float = 0.1  # a corporation together with its private
    second_presidency: float = -0.3
    patience: float = 0.2  # of the worth of the other items
    stretch: float = 0.4  # for each pound that will be missing to float
    opening_par: float = 1.0  # the part of the cash that is counted on to float

    # What a share is worth above its price
    dividends: float = 1.2
    rise: float = 1.0
    risk: float = 0.4
    trainless: float = 0.3
    permanent: float = 0.8
    treasury: float = 0.2
    potential: float = 0.3
    fading: float = 0.5
    support: float = 0.2
    commitment: float = 0.3  # for each share of the president's
    flat: float = 0.0  # in hundreds of pounds, so that it favours cheap shares
    own: float = 0.1
    unfloated: float = 0.3

    # Buying shares, by their gain on each pound
    least_gain: float = -0.1
    crowding: float = 0.6  # near the certificate limit, a place counts for more than a pound
    defend: float = 0.3
    seize: float = 0.3
    approach: float = 0.1
    help_float: float = -0.1
    private_rounds: float = 3.0
    ferry: float = 0.1

    # Selling them
    sell: float = -0.2
    attack: float = 0.3  # for each share that a rival holds more
    swap: float = 0.5
    dump: float = -0.6
    guard: float = 0.5  # shares of a lead that are kept

    # Starting a corporation
    start: float = 0.6
    start_needy: float = 0.4
    start_revenue: float = 0.2
    start_owned: float = -0.1
    start_short: float = -0.6
    start_by_selling: float = 0.6
    start_rust: float = -0.1
    start_private: float = 0.1
    par_by_selling: float = 0.3

    # What a corporation's trains and cash are worth to its president
    stake: float = 0.3
    rivalry: float = 0.6
    horizon: float = 6.0  # operating rounds
    life: float = 0.6  # of a train that rusts next
    pace: float = 0.5  # rounds for each new train before then
    owning: float = 1.5
    cash: float = 0.2
    pooling: float = 0.1
    ready: float = 0.5
    ready_soon: float = 0.2
    rust: float = 0.8
    hurry: float = 0.3
    buy: float = 0.1
    buy_first_of_kind: float = 0.1
    buy_permanent: float = 0.1
    shuffle: float = -0.15
    lost_run: float = 0.8

    # Withholding
    withhold: float = -0.1
    withhold_cash: float = 0.8
    withhold_to_buy: float = 0.6
    withhold_at_risk: float = 0.5
    withhold_for_sister: float = 0.2
    withhold_price: float = 0.8
    withhold_before_trading: float = -0.1


Style = list[Habits]
