"""The search's budget. It counts steps, never seconds, so one position always gets one answer."""

DEFAULT_BUDGET = 8_000_000


class OutOfSteps(Exception):
    pass


class Budget:
    __slots__ = ("left",)

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfSteps
