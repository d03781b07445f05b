"""The engine counts shares, and the site names each certificate. This follows them as the site moves them."""

from collections import defaultdict

from wight.types import Event, ShareSource
from wight_engine.box.companies import PRESIDENT_SHARES, SHARES

PRESIDENTS = 0
CERTIFICATES = SHARES - PRESIDENT_SHARES + 1
PERCENT_A_SHARE = 100 // SHARES
IPO, MARKET = ("bank", "ipo"), ("bank", "market")
Holder = tuple[str, str]


class Certificates:
    """One corporation's certificates, by number, each holder's in the order that they came."""

    def __init__(self) -> None:
        self._held: defaultdict[Holder, list[int]] = defaultdict(list, {IPO: list(range(CERTIFICATES))})

    def start(self, player: str) -> None:
        self._move(PRESIDENTS, ("player", player))

    def buy(self, player: str, source: ShareSource, events: list[Event]) -> int:
        """The certificate that a purchase or an exchange names."""
        buyer, seller = ("player", player), IPO if source == "ipo" else MARKET
        certificate = (self._singles(seller) or [PRESIDENTS])[0]
        self._move(certificate, buyer)
        self._change_president(events)
        if certificate == PRESIDENTS:
            self._move(self._singles(buyer)[0], MARKET)
        return certificate

    def sell(self, player: str, count: int, events: list[Event]) -> list[int]:
        """The certificates that a sale names: singles first, and the president's if they are too few."""
        seller = ("player", player)
        sold = self._singles(seller)[:count]
        short = count - len(sold)
        if short:
            sold.append(PRESIDENTS)
        for certificate in sold:
            self._move(certificate, MARKET)
        self._change_president(events)
        if short == 1:
            self._move(self._singles(MARKET)[0], seller)
        return sold

    def _change_president(self, events: list[Event]) -> None:
        for event in events:
            if event["type"] == "president_changed" and event["president"] is not None:
                president, holder = ("player", event["president"]), self._holder(PRESIDENTS)
                if president != holder:
                    for single in self._singles(president)[:PRESIDENT_SHARES]:
                        self._move(single, holder)
                    self._move(PRESIDENTS, president)

    def _singles(self, holder: Holder) -> list[int]:
        return [certificate for certificate in self._held[holder] if certificate != PRESIDENTS]

    def _holder(self, certificate: int) -> Holder:
        return next(holder for holder, held in self._held.items() if certificate in held)

    def _move(self, certificate: int, to: Holder) -> None:
        self._held[self._holder(certificate)].remove(certificate)
        self._held[to].append(certificate)
