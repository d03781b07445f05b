"""What a corporation's trains and cash are worth to a player, in pounds."""

from wight.bots.expert.habits.outlook import expected_run
from wight.bots.expert.habits.style import Habits
from wight.bots.expert.sketch.earnings import FURTHER_TRAIN
from wight.bots.expert.sketch.fleet import biggest, has_room, others
from wight.bots.expert.sketch.ledger import Corporation, Ledger, Player, most_held_by_others
from wight.bots.expert.sketch.numbers import TRAIN_LIMIT
from wight_engine.box.companies import SHARES


def stake_in(player: Player, corporation: Corporation) -> float:
    """How much of a pound that the corporation pays out counts for the player."""
    lead = corporation.held[player.seat] - player.habits.rivalry * most_held_by_others(corporation, player.seat)
    return lead / SHARES + (player.habits.stake if corporation.president == player.seat else 0.0)


def life_of(ledger: Ledger, habits: Habits, size: int) -> float:
    """In operating rounds."""
    if ledger.ending:
        return 0.0
    return min(habits.horizon, habits.life + habits.pace * (ledger.numbers.rusts_at[size] - ledger.trains_sold - 1))


def fleet_worth(ledger: Ledger, habits: Habits, corporation: Corporation, fleet: int) -> float:
    """To the holder of all its shares."""
    if not fleet:
        return 0.0
    size, rest = biggest(fleet), others(fleet)
    life = life_of(ledger, habits, size)
    worth = expected_run(ledger, corporation, size) * life
    worth += habits.owning * corporation.price * (5.0 if ledger.ending else min(life, 3.0))
    if rest:
        weight = ledger.second_train(corporation)
        while rest:
            worth += weight * ledger.run_alone(corporation, biggest(rest)) * life_of(ledger, habits, biggest(rest))
            rest, weight = others(rest), weight * FURTHER_TRAIN
    return worth


def cash_worth(ledger: Ledger, habits: Habits, corporation: Corporation, fleet: int, cash: int) -> float:
    """Cash is worth more in one heap, and more again once it can buy a train."""
    if ledger.ending:
        return 0.0
    price = ledger.numbers.train_price[ledger.next_train()]
    if cash < price:
        return cash * (habits.cash + habits.pooling * cash / price)
    worth = cash * habits.cash + price * habits.pooling
    if has_room(fleet, TRAIN_LIMIT[ledger.phase]):
        worth += (
            price * (habits.ready + (habits.ready_soon if corporation.is_waiting else 0.0)) * (0.5 if fleet else 1.0)
        )
    return worth
