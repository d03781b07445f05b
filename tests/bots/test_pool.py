"""A process of quick games has several waiting, and its loss must cost only the one that it was playing."""

import os
import time

import pytest

from wight.batches.pool import play_in_order

FATAL = (0, 7, 8, 9, 30, 59)


def dies(index, clock, keep):
    keep({"type": "bid", "amount": index})
    if index in FATAL:
        os._exit(3)
    return {"index": index}


def hangs(index, clock, keep):
    keep({"type": "bid", "amount": index})
    if index in FATAL:
        clock.start(0, 1)
        time.sleep(600)
    return {"index": index}


@pytest.mark.parametrize(("play", "move_seconds"), [(dies, None), (hangs, 0.01)])
def test_a_lost_process_costs_one_game_and_the_others_are_played_in_order(play, move_seconds):
    lines = play_in_order(play, range(60), 2, move_seconds, lambda loss: {"index": loss.game, "kept": loss.kept})
    lost = {index: {"kept": [{"type": "bid", "amount": index}]} for index in FATAL}
    assert list(lines) == [{"index": index} | lost.get(index, {}) for index in range(60)]
