"""A proposal: what the players may do together that none may do alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from wight.types import ProposalType


@dataclass(frozen=True, slots=True)
class Proposal:
    """The first player in `agreed` made it. It is open only while the log ends with the entry of this `stamp`, so
    that nobody is held to what they agreed to in another position. `id` tells it from an earlier one of the same.
    """

    id: str
    type: ProposalType
    to: int | None
    stamp: str
    agreed: Sequence[str]
