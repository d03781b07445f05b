"""Cash, limits and the stock market's row of prices."""

from typing import Final

STARTING_CASH: Final = {2: 1000, 3: 670, 4: 500}
CERTIFICATE_LIMIT: Final = {2: 32, 3: 21, 4: 16}
BANK_SIZE: Final = 10_000
TURN_LIMIT: Final = 100  # stops a game that would never end

BID_STEP: Final = 5
TRAIN_PRICE_STEP: Final = 10  # between corporations
SUBSIDY: Final = 10  # for each counted halt
LEASE_BASE: Final = 40  # what a leased train earns
LEASE_PER_STOP: Final = 20

# fmt: off
PRICES: Final[tuple[int, ...]] = (
    0, 7, 14, 20, 26, 31, 36, 40, 44, 47, 50, 52, 54, 56, 58, 60, 62, 65, 68, 71, 74, 78, 82, 86, 90, 95, 100,
    105, 110, 116, 122, 128, 134, 142, 150, 158, 166, 174, 182, 191, 200, 210, 220, 230, 240, 250, 260, 270, 280,
    290, 300, 310, 320, 330, 340,
)
# fmt: on
PAR_PRICES: Final[tuple[int, ...]] = (54, 58, 62, 68, 74, 82, 90, 100)
REPAR_PRICES: Final = tuple(price for price in PRICES if 40 <= price <= 100)
FIRST_SHARE_FREE: Final = frozenset(price for price in PRICES if 7 <= price <= 36 or 158 <= price <= 330)
SPACE: Final = 2  # cells of the row make one space of the printed market
GREATEST_RISE: Final = 4 * SPACE
