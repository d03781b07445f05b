"""The order of play in the sketch."""

from wight.bots.expert.sketch.fleet import LARGEST, has_room, smallest, with_train, without_train
from wight.bots.expert.sketch.ledger import BUILD, OVER, TRADE, Corporation, Ledger, total_for
from wight.bots.expert.sketch.numbers import COLOUR, NOBODY, ROUNDS, TRAIN_LIMIT
from wight_engine.box.money import TURN_LIMIT


def begin_stock_round(ledger: Ledger) -> None:
    ledger.step, ledger.seat, ledger.passes, ledger.sold_in_turn = TRADE, ledger.priority, 0, 0
    ledger.building_closed, ledger.has_outlooks, ledger.finished_trading = ledger.phase == LARGEST, False, 0
    for corporation in ledger.corporations:
        corporation.sold_by = 0
    for player in ledger.players:
        player.sold_privates = 0


def end_stock_round(ledger: Ledger) -> None:
    ledger.priority, ledger.rounds_left = ledger.seat, ROUNDS[ledger.phase]
    if ledger.turn >= TURN_LIMIT:
        ledger.step = OVER
    else:
        _begin_nationalisation_if_due(ledger)
        _begin_operating_round(ledger)


def call_next_corporation(ledger: Ledger) -> None:
    if not ledger.queue:
        _end_operating_round(ledger)
        return
    corporation = ledger.acting = ledger.queue.pop()
    corporation.is_waiting, ledger.step = False, BUILD
    discard_excess(ledger, corporation)


def discard_excess(ledger: Ledger, corporation: Corporation) -> None:
    while not has_room(corporation.fleet, TRAIN_LIMIT[ledger.phase] + 1):
        size = smallest(corporation.fleet)
        corporation.fleet, ledger.discarded = without_train(corporation.fleet, size), with_train(ledger.discarded, size)


def grow(ledger: Ledger, corporation: Corporation, effort: float) -> None:
    growth, colour = ledger.growth, COLOUR[ledger.phase]
    rate = effort * growth.rate[colour]
    ceiling = growth.by_colour[colour] * growth.by_corporation[corporation.index] * corporation.luck
    corporation.kept -= corporation.kept * rate
    corporation.gained += (ceiling - corporation.gained) * rate


def _begin_operating_round(ledger: Ledger) -> None:
    ledger.rounds_left -= 1
    for player in ledger.players:
        if player.privates:
            player.cash += total_for(player.privates, ledger.numbers.private_income)
    queue = ledger.queue
    for corporation in ledger.corporations:
        if corporation.floated and not corporation.nationalised:
            corporation.is_waiting = True
            place = len(queue)
            queue.append(corporation)
            while place and _goes_before(queue[place - 1], corporation):
                queue[place] = queue[place - 1]
                place -= 1
            queue[place] = corporation
    call_next_corporation(ledger)


def _goes_before(one: Corporation, other: Corporation) -> bool:
    return one.price > other.price or (one.price == other.price and one.arrived < other.arrived)


def _end_operating_round(ledger: Ledger) -> None:
    if (ledger.nationalisation and _nationalise(ledger)) or ledger.ending:
        ledger.step = OVER
        return
    if not ledger.building_closed:
        for corporation in ledger.corporations:
            if not corporation.floated or corporation.president == NOBODY:
                grow(ledger, corporation, ledger.growth.idle)
    _begin_nationalisation_if_due(ledger)
    if ledger.nationalisation or ledger.rounds_left > 0:
        _begin_operating_round(ledger)
    else:
        ledger.turn += 1
        begin_stock_round(ledger)


def _begin_nationalisation_if_due(ledger: Ledger) -> None:
    if ledger.phase == LARGEST:
        for corporation in ledger.corporations:
            if corporation.president != NOBODY and not corporation.fleet:
                return
        ledger.nationalisation = True


def _nationalise(ledger: Ledger) -> bool:
    """Returns whether that ends the game."""
    running = [each for each in ledger.corporations if each.floated and not each.nationalised]
    if len(running) <= 2:
        return True
    second_lowest, left = sorted([each.paid_out for each in running])[1], 0
    for corporation in running:
        if corporation.paid_out <= second_lowest:
            corporation.nationalised = True
        else:
            left += 1
    return left <= ledger.numbers.last_to_run
