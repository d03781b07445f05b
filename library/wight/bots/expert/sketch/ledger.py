"""A position of the sketch."""

from typing import Final

from wight.bots.expert.habits.style import STAGE_OF_PHASE, Habits, Style
from wight.bots.expert.sketch.earnings import FURTHER_TRAIN, USUAL_OVERLAP, Earnings, Growth
from wight.bots.expert.sketch.fleet import LARGEST, biggest, others, smallest
from wight.bots.expert.sketch.numbers import NOBODY, PRIVATE_IDS, Numbers
from wight_engine.box.companies import SHARES

# Steps. Track and tokens are the one step BUILD, which needs no decision, like RUN.
BID: Final = 0
CHOOSE: Final = 1
TRADE: Final = 2
BUILD: Final = 3
RUN: Final = 4
DIVIDEND: Final = 5
TRAINS: Final = 6
OVER: Final = 7


class Player:
    def __init__(self, seat: int, cash: int, privates: int, style: Style, phase: int) -> None:
        self.seat = seat
        self.cash = cash
        self.privates = privates  # a bit for each
        self.sold_privates = 0  # in this stock round
        self.style = style
        self.habits: Habits = style[STAGE_OF_PHASE[phase]]

    def adopt(self, style: Style, phase: int) -> None:
        self.style, self.habits = style, style[STAGE_OF_PHASE[phase]]


class Corporation:
    def __init__(self, index: int, held: list[int], earnings: Earnings) -> None:
        self.index = index
        self.held = held
        self.ipo = SHARES
        self.market = 0
        self.president = NOBODY
        self.par = 0
        self.price = 0
        self.arrived = 0  # on its cell: the earlier operates first
        self.cash = 0
        self.fleet = 0
        self.tokens = 0
        self.paid_out = 0
        self.sold_by = 0  # in this stock round: a bit for each seat
        self.floated = False
        self.operated = False
        self.insolvent = False
        self.nationalised = False
        self.is_waiting = False  # for its turn in this operating round
        # A run is `kept` times today's and `gained` times the ceiling.
        self.earnings = earnings
        self.kept = 1.0
        self.gained = 0.0
        self.luck = 1.0
        # What one share can expect of the next set of operating rounds, in pounds. See habits/outlook.py.
        self.dividends = 0.0
        self.rise = 0.0
        self.risk = 0.0
        self.lasting = 0.0
        self.fading = 0.0
        self.support = 0.0
        self.potential = 0.0
        self.is_stranded = False


class Ledger:
    def __init__(
        self, numbers: Numbers, growth: Growth, players: list[Player], corporations: list[Corporation]
    ) -> None:
        self.numbers = numbers
        self.growth = growth
        self.players = players
        self.corporations = corporations
        self.step = BID
        self.moves = 0  # made in the sketch
        self.turn = 1
        self.phase = 2
        self.seat = 0
        self.priority = 0
        self.trains_sold = 0
        self.discarded = 0
        self.bank_privates = 0
        self.arrivals = 0
        self.building_closed = False
        self.nationalisation = False
        self.ending = False
        # The auction. Its items are the bits of the privates, and after them those of the corporations.
        self.items = 0
        self.opener = 0
        self.dropped_out = 0
        self.bid = 0
        self.bidder = NOBODY
        # The stock round
        self.passes = 0
        self.sold_in_turn = 0  # a bit for each corporation, and one more for any private
        self.finished_trading = 0  # a bit for each seat that will do nothing more in it
        self.has_outlooks = False
        # The operating round
        self.rounds_left = 0  # after this one
        self.acting = corporations[0]
        self.revenue = 0
        self.subsidy = 0
        self.queue: list[Corporation] = []  # those still to operate, the next one last

    def next_train(self) -> int:
        in_order = self.numbers.new_trains
        return in_order[self.trains_sold] if self.trains_sold < len(in_order) else LARGEST

    def cheapest_train(self) -> int:
        size, prices = self.next_train(), self.numbers.train_price
        if self.discarded and prices[smallest(self.discarded)] <= prices[size]:
            return smallest(self.discarded)
        return size

    def lowest_price(self) -> int:
        return self.numbers.train_price[self.cheapest_train()]

    def run_alone(self, corporation: Corporation, size: int) -> float:
        today = corporation.earnings.alone(size)
        grown = today * corporation.kept + self.growth.ceiling[size] * corporation.gained
        return grown if grown > today else today

    def second_train(self, corporation: Corporation) -> float:
        """The part of its best run that a second train gets."""
        return USUAL_OVERLAP + (corporation.earnings.overlap() - USUAL_OVERLAP) * corporation.kept

    def run(self, corporation: Corporation, fleet: int) -> float:
        if not fleet:
            return 0.0
        revenue, rest = self.run_alone(corporation, biggest(fleet)), others(fleet)
        if rest:
            weight = self.second_train(corporation)
            while rest:
                revenue += weight * self.run_alone(corporation, biggest(rest))
                rest, weight = others(rest), weight * FURTHER_TRAIN
        return revenue * corporation.earnings.shortening() if self.nationalisation else revenue

    def value(self, player: Player) -> int:
        total = player.cash + (total_for(player.privates, self.numbers.private_value) if player.privates else 0)
        for corporation in self.corporations:
            total += corporation.held[player.seat] * sale_price(corporation)
        return total

    def certificates(self, player: Player) -> int:
        count = total_for(player.privates, _ONE_EACH) if player.privates else 0
        for corporation in self.corporations:
            count += corporation.held[player.seat] - (1 if corporation.president == player.seat else 0)
        return count


_ONE_EACH: Final = [1] * len(PRIVATE_IDS)


def sale_price(corporation: Corporation) -> int:
    return corporation.price if corporation.fleet else corporation.price >> 1


def total_for(privates: int, figures: list[int]) -> int:
    total = 0
    for index in range(len(figures)):
        if privates >> index & 1:
            total += figures[index]
    return total


def most_held_by_others(corporation: Corporation, seat: int) -> int:
    most = 0
    for other in range(len(corporation.held)):
        if other != seat and corporation.held[other] > most:
            most = corporation.held[other]
    return most
