"""What the networks are told of a sketch."""

from typing import Final

from wight.bots.expert.habits.outlook import update_outlooks
from wight.bots.expert.sketch.fleet import LARGEST, biggest, others
from wight.bots.expert.sketch.ledger import Ledger, Player, most_held_by_others, total_for
from wight.bots.expert.sketch.numbers import NEVER, ROUNDS
from wight_engine.box.companies import SHARES

TO_FLOAT: Final = 340  # about what it takes to float a corporation
LONG_LIFE: Final = 8  # in new trains sold


def features(ledger: Ledger) -> list[list[float]]:
    """For each seat: how it stands against the average seat, and then how the game stands."""
    update_outlooks(ledger)
    count, wealth = len(ledger.players), 1
    for player in ledger.players:
        wealth += ledger.value(player)
    seats = [_of_player(ledger, player) for player in ledger.players]
    scale = 3.0 * count / wealth
    for index in range(len(seats[0])):
        mean = 0.0
        for seat in seats:
            mean += seat[index] / count
        for seat in seats:
            seat[index] = (seat[index] - mean) * scale
    common = _of_game(ledger, wealth)
    return [seat + common for seat in seats]


def progress(ledger: Ledger) -> float:
    """From 0 at the start to about 1 when the last kind of train is on sale."""
    return min(ledger.trains_sold / len(ledger.numbers.new_trains), 1.25)


def _of_player(ledger: Ledger, player: Player) -> list[float]:
    """All in pounds, or weighted to be of their size."""
    seat, numbers = player.seat, ledger.numbers
    prices = dividends = rise = at_risk = stranded = lasting = backing = potential = shares = fading = supported = 0.0
    treasuries = trains = permanent = presidencies = contested = 0.0
    for corporation in ledger.corporations:
        held = float(corporation.held[seat])
        if not held:
            continue
        cash = float(corporation.cash if corporation.floated else SHARES * corporation.par)
        shares += held
        prices += held * corporation.price
        dividends += held * corporation.dividends
        rise += held * corporation.rise
        at_risk += held * corporation.risk * (corporation.price + corporation.dividends)
        stranded += held * corporation.price if corporation.is_stranded else 0.0
        fading += held * corporation.fading
        supported += held * corporation.support * corporation.risk * (corporation.price + corporation.dividends)
        lasting += held * corporation.lasting
        backing += held * cash / SHARES
        potential += held * corporation.potential
        if corporation.president == seat:
            presidencies += 1.0
            treasuries += cash
            if held < SHARES / 2 and most_held_by_others(corporation, seat) + 1 >= held:
                contested += cash
            fleet = corporation.fleet
            while fleet:
                size, fleet = biggest(fleet), others(fleet)
                if numbers.rusts_at[size] == NEVER:
                    permanent += 1.0
                else:
                    life = min(numbers.rusts_at[size] - ledger.trains_sold, LONG_LIFE)
                    trains += numbers.train_price[size] * life / LONG_LIFE
    place = (seat - ledger.priority) % len(ledger.players)
    return [
        float(player.cash), float(min(player.cash, TO_FLOAT)), prices, dividends, rise, at_risk, stranded,
        3.0 * lasting, backing, 3.0 * potential, 50.0 * shares, 0.5 * treasuries, 0.5 * trains, 300.0 * permanent,
        200.0 * presidencies, 0.3 * contested, 100.0 if place else 0.0,
        3.0 * fading, supported, float(total_for(player.privates, numbers.private_value)),
    ]  # fmt: skip


def _of_game(ledger: Ledger, wealth: int) -> list[float]:
    unstarted = on_offer = treasuries = cash = 0
    for corporation in ledger.corporations:
        treasuries += corporation.cash
        if corporation.par:
            on_offer += corporation.ipo + corporation.market
        else:
            unstarted += 1
    for player in ledger.players:
        cash += player.cash
    until_rust = LONG_LIFE
    for size in range(LARGEST):
        if ledger.numbers.rusts_at[size] > ledger.trains_sold:
            until_rust = min(until_rust, ledger.numbers.rusts_at[size] - ledger.trains_sold)
    return [
        1.0, 2.0 * progress(ledger) - 1.0, ROUNDS[ledger.phase] - 2.0, until_rust / 4.0 - 1.0, unstarted / 3.0 - 1.0,
        on_offer / 10.0 - 1.0, min(treasuries / 1500.0, 3.0) - 1.0, min(3.0 * cash / ledger.numbers.bank, 3.0),
        min(wealth / 8000.0, 3.0), len(ledger.players) - 3.0,
    ]  # fmt: skip
