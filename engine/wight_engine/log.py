"""What the rules write down for whoever listens."""

from wight_engine.types import Json, Payment


class Log:
    """The facts of one command: events without their `text`, which `views/narration.py` makes from them."""

    def __init__(self) -> None:
        self.facts: list[Json] = []
        self.payments: list[Payment] = []  # that no event has yet

    def record(self, facts: Json) -> None:
        self.facts.append(facts)

    def take_payments(self) -> list[Payment]:
        payments = self.payments
        self.payments = []
        return payments
