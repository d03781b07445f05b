"""The private companies, and the corporations' charters."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Private:
    """`value` and `income` are as printed. Those of a game are in its `Figures`."""

    id: str
    name: str
    value: int
    income: int
    exchanges_for: str | None


@dataclass(frozen=True, slots=True)
class Charter:
    id: str
    name: str
    layer: int
    home: str
    token_costs: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Layer:
    lowest_par: int
    highest_par: int


PRIVATES: Final = {
    private.id: private
    for private in (
        Private("BHC", "Brading Harbour Company", value=30, income=5, exchanges_for="BHI&R"),
        Private("YHC", "Yarmouth Harbour Company", value=50, income=10, exchanges_for="FYN"),
        Private("CMH", "Cowes Marina and Harbour", value=90, income=20, exchanges_for="C&N"),
        Private("RPSC", "Ryde Pier & Shipping Company", value=130, income=30, exchanges_for="IOW"),
        Private("FFC", "Fishbourne Ferry Company", value=200, income=25, exchanges_for=None),
    )
}
FERRY: Final = "FFC"

CHARTERS: Final = {
    charter.id: charter
    for charter in (
        Charter("C&N", "Cowes & Newport", layer=1, home="F2", token_costs=(0, 40, 100, 100)),
        Charter("IOW", "Isle of Wight", layer=1, home="I3", token_costs=(0, 40, 100, 100)),
        Charter("IWNJ", "Isle of Wight, Newport Junction", layer=2, home="G7", token_costs=(0, 40, 100)),
        Charter("FYN", "Freshwater, Yarmouth & Newport", layer=2, home="B4", token_costs=(0, 40, 100)),
        Charter("NGStL", "Newport, Godshill & St. Lawrence", layer=3, home="G9", token_costs=(0, 40)),
        Charter("BHI&R", "Brading Harbour Improvement & Railway", layer=3, home="L6", token_costs=(0, 40)),
        Charter("S&C", "Shanklin & Chale", layer=4, home="F12", token_costs=(0, 40)),
        Charter("VYSC", "Ventnor, Yarmouth & South Coast", layer=4, home="E9", token_costs=(0, 40)),
    )
}

LAYERS: Final = {1: Layer(74, 100), 2: Layer(62, 82), 3: Layer(58, 68), 4: Layer(54, 62)}
SHARES: Final = 10
PRESIDENT_SHARES: Final = 2  # in the president's certificate
SHARES_TO_FLOAT: Final = 5
PRIVATE_SALE_DISCOUNT: Final = 30  # the bank pays this much less than a private's value

PRIVATE_OF: Final = {private.exchanges_for: private.id for private in PRIVATES.values() if private.exchanges_for}
# Every tile that fits a home hex has one city, and lists it first.
HOME_CITY: Final = {charter.id: f"{charter.home}-0" for charter in CHARTERS.values()}
