"""A position as whole numbers: some for the table, some for each corporation, and some for each of four seats.

They are plain pounds, counts and flags. The weights have a scale for each, so a change here needs a new training.
"""

from typing import Final

from wight.bots.expert.earnings import Earnings, earnings_of
from wight_engine.box.companies import CHARTERS, PRIVATE_OF, PRIVATES, SHARES_TO_FLOAT
from wight_engine.box.trains import PHASES
from wight_engine.rules.auction import ITEMS
from wight_engine.rules.ending import bank_cash
from wight_engine.rules.flow import STEPS
from wight_engine.rules.operating import depot
from wight_engine.rules.stock.starting import open_layer
from wight_engine.rules.worth import certificate_limit, certificates, value
from wight_engine.state import Corporation, Player, State

SEATS: Final = 4
CORPORATIONS: Final = len(CHARTERS)
TABLE_WIDTH: Final = 65
CORPORATION_WIDTH: Final = 64
SEAT_WIDTH: Final = 40
FIRST_SEAT: Final = TABLE_WIDTH + CORPORATIONS * CORPORATION_WIDTH
WIDTH: Final = FIRST_SEAT + SEATS * SEAT_WIDTH

# The columns that the layers pick out. An amount is a part of the players' mean value, and the first is a constant.
CORPORATION_AMOUNTS: Final = 5  # then comes whether it acts
FOR_THE_PLAYER_TO_ACT: Final = 7  # the last of a corporation's row
SEAT_AMOUNTS: Final = 3  # then come whether it acts, its shares and its presidencies

WHOLE: Final = 4096  # of an amount
CUSHION: Final = 500  # pounds that are added to the mean value, which is small at first
LONG_LIFE: Final = 10  # new trains until one rusts


def _one_hot(count: int) -> list[list[int]]:
    return [[int(index == other) for other in range(count)] for index in range(count)]


_CORPORATION: Final = _one_hot(CORPORATIONS)
_STEP: Final = dict(zip(STEPS, _one_hot(len(STEPS)), strict=True))
_PHASE: Final = dict(zip(PHASES, _one_hot(len(PHASES)), strict=True))
_PLAYERS: Final = _one_hot(SEATS - 1)
_PRIVATES: Final = tuple(PRIVATES)
_EMPTY_SEAT: Final = [0] * SEAT_WIDTH


def features_of(state: State) -> list[int]:
    position = Position(state)
    row = position.table_row()
    for index in range(CORPORATIONS):
        position.add_corporation(row, index)
    for player in state.players:
        position.add_seat(row, player)
    row.extend(_EMPTY_SEAT * (SEATS - len(state.players)))
    return row


class Position:
    """A game that is not over, and what several of its features need."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.actor = state.to_act()
        self.corporations = state.all_corporations
        self.earnings = earnings_of(state)
        self.next_price = depot.next_price(state)
        self.layer = open_layer(state)
        self.values = [value(state, player) for player in state.players]
        self.mean = sum(self.values) // len(self.values)
        order = state.operating_order
        self.waiting = order[order.index(state.acting) + 1 :] if state.acting in order else ()
        self.revenues: list[int] = []  # of the trains that each has
        for index in range(CORPORATIONS):
            corporation = self.corporations[index]
            runs = bool(corporation.trains) and corporation.floated and not corporation.nationalised
            self.revenues.append(self.earnings[index].revenue if runs else 0)

    def amount(self, pounds: int) -> int:
        return pounds * WHOLE // (self.mean + CUSHION)

    def table_row(self) -> list[int]:
        state, rules = self.state, self.state.rules
        top = running = trainless = 0
        for corporation in self.corporations:
            top = max(top, corporation.price)
            running += int(corporation.floated and not corporation.nationalised)
            trainless += int(corporation.president is not None and not corporation.trains)
        bank, operating = bank_cash(state), state.round == "operating"
        row = [
            1,
            state.trains_sold,
            min(depot.left_of_next(state) or LONG_LIFE, LONG_LIFE),
            int(depot.next_train(state).phase > state.phase.number),
            self.next_price,
            self.next_price - depot.lowest_price(state),
            min(state.turn, 16),
            int(state.turn == 1),
            int(operating),
            state.number if operating else 0,
            max(0, state.operating_rounds - state.number) if operating else 0,
            len(self.waiting),
            max(0, min(bank, 16_000)),
            max(0, min(2_500 - bank, 2_500)),
            max(0, top - 200),
            int(state.ending is not None),
            int(state.building_closed),
            int(state.nationalisation),
            running,
            trainless,
            self.mean,
            self.layer,
            state.passes if state.round == "stock" else 0,
            int(state.round == "stock" and bool(state.bought or state.sold_in_turn)),
            state.tiles_laid if state.step == "track" else 0,
            state.auction.bid,
            int(rules.two_player_map),
            int(rules.lease == "original"),
            int(rules.lease == "simplified"),
            int(rules.no_skip_towns),
            int(rules.non_operated_full_value),
            int(rules.last_two_run),
        ]
        row.extend(_STEP[state.step])
        row.extend(_PHASE[state.phase.number])
        row.extend(_PLAYERS[len(state.players) - 2])
        for item in ITEMS:
            row.append(int(item in state.auction.items))
        for private in _PRIVATES:
            row.append(int(private in state.bank_privates))
        return row

    def add_corporation(self, row: list[int], index: int) -> None:
        state, corporation, earnings = self.state, self.corporations[index], self.earnings[index]
        acts, revenue = corporation.id == state.acting, self.revenues[index]
        weaker = 0
        for other in self.revenues:
            weaker += int(0 < other < revenue)
        declaring = acts and state.step == "dividend"
        row += [
            1,
            self.amount(corporation.price),
            self.amount(corporation.revenue if declaring else earnings.revenue),
            self.amount(earnings.later),
            self.amount(corporation.cash),
            int(acts),
            int(corporation.id in self.waiting),
            int(acts and state.step in ("discard", "track", "token", "run", "dividend")),
            int(not corporation.par and corporation.charter.layer <= self.layer),
            int(corporation.floated),
            int(corporation.operated),
            int(corporation.insolvent),
            int(corporation.bankrupt),
            int(corporation.nationalised),
            int(corporation.in_receivership),
            corporation.par,
            corporation.price,
            max(0, 54 - corporation.price) if corporation.par else 0,
            revenue,
            min(revenue // corporation.price, 4) if corporation.price else 0,
            weaker,
            corporation.paid_out if state.nationalisation else 0,
            state.subsidy if declaring else earnings.subsidy,
            earnings.later,
            earnings.cities,
            earnings.vacant,
            earnings.prospect,
            len(corporation.charter.token_costs) - len(state.board.tokens_of(corporation.id)),
        ]
        self._add_trains(row, corporation, earnings)
        self._add_shares(row, corporation)
        row.extend(_CORPORATION[index])
        self._add_interest(row, corporation)

    def _add_trains(self, row: list[int], corporation: Corporation, earnings: Earnings) -> None:
        state, trains, cash = self.state, corporation.trains, corporation.cash
        sizes = life = permanent = doomed = ageing = 0
        for train in trains:
            rusts_at = depot.rusts_at(state, train)
            life = LONG_LIFE if rusts_at is None else min(rusts_at - state.trains_sold, LONG_LIFE)
            sizes += train.cities
            permanent += int(rusts_at is None)
            doomed += int(life == 1)
            ageing += int(life <= 3)
        short = self.next_price - cash if corporation.par else 0
        row.extend(
            [
                min(cash, 1_600),
                max(0, min(short, 800)),
                int(cash >= self.next_price),
                int(cash >= 2 * self.next_price),
                int(bool(trains) and 0 < short <= earnings.revenue + earnings.subsidy),
                len(trains),
                int(corporation.floated and not trains),
                int(len(trains) >= state.phase.train_limit),
                trains[-1].cities if trains else 0,
                sizes,
                life,
                permanent,
                doomed,
                ageing,
            ]
        )

    def _add_shares(self, row: list[int], corporation: Corporation) -> None:
        most = second = total = 0
        for held in corporation.held:
            second = max(second, min(held, most))
            most = max(most, held)
            total += held
        started = corporation.par > 0
        row.extend(
            [
                int(started),
                corporation.ipo if started else 0,
                corporation.market,
                most,
                second,
                SHARES_TO_FLOAT - total if started and not corporation.floated else 0,
                int(started and second + corporation.ipo + corporation.market > most),
            ]
        )

    def _add_interest(self, row: list[int], corporation: Corporation) -> None:
        state, actor = self.state, self.actor
        own, rivals = corporation.held[actor.seat], 0
        for seat in range(len(corporation.held)):
            if seat != actor.seat:
                rivals = max(rivals, corporation.held[seat])
        row.extend(
            [
                own,
                rivals,
                int(corporation.president == actor.seat),
                int(own > 0 and own == rivals),
                int(PRIVATE_OF.get(corporation.id, "") in actor.privates),
                int(state.round == "stock" and (actor.seat, corporation.id) in state.sold_in_round),
                min(actor.cash // (corporation.par or 64), 6),
            ]
        )

    def add_seat(self, row: list[int], player: Player) -> None:
        state, seat, seats = self.state, player.seat, len(self.state.players)
        row += [1, self.amount(player.cash), self.amount(self.values[seat] - self.mean), int(player is self.actor)]
        income = to_float = shares = 0
        for index in range(CORPORATIONS):
            held = self.corporations[index].held[seat]
            row.append(held)
            shares += held
            income += held * self.revenues[index]
        for corporation in self.corporations:
            row.append(int(corporation.is_led_by(seat)))
            if corporation.is_led_by(seat) and not corporation.floated:
                to_float += (SHARES_TO_FLOAT - sum(corporation.held)) * corporation.par
        privates = 0
        for private in _PRIVATES:
            row.append(int(private in player.privates))
        for private in player.privates:
            privates += state.rules.figures.private_income[private]
        auction, limit = state.auction, certificate_limit(state)
        bidding, trading = state.step == "bid", state.round != "operating"
        cash = player.cash - (auction.bid if bidding and auction.bidder == seat else 0)
        row.extend(
            [
                min(cash, 1_000),
                min(cash, 300),
                min(cash, 100),
                to_float,
                max(0, to_float - cash),
                shares * seats,
                self.amount(income // 10 + privates),
                privates,
                12 if limit is None else min(limit - certificates(state, player), 12),
                int(seat == state.priority),
                (seat - state.priority) % seats,
                (seat - state.seat) % seats if trading else 0,
                int(bidding and auction.bidder == seat),
                int(bidding and seat in auction.passed),
                int(bidding and auction.opener == seat),
            ]
        )
