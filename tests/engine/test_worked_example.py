"""The first two turns of a game, told move by move."""

from tests.engine.commands import PASS, PAY_OUT, bid, buy, buy_private, buy_train, lay, par, play, route, run, token
from wight_engine import Game


def test_s1_floats_the_isle_of_wight_railway_and_runs_its_first_train():
    game = Game(["S2", "S3", "S1"])

    # S1 outbids S2 for the first choice, and starts IOW at £90.
    play(game, bid(10), PASS, bid(20), PASS)
    assert game.cash("S1") == 650
    play(game, par("IOW", 90))
    assert game.cash("S1") == 470

    # The other two share out what is left, at £5 a choice.
    play(game, bid(5), PASS, PASS, buy_private("BHC"))
    play(game, bid(5), PASS, PASS, buy_private("YHC"))
    play(game, PASS, bid(5), PASS, buy_private("CMH"))
    play(game, bid(5), PASS, PASS, buy_private("RPSC"))
    play(game, PASS, bid(5), PASS, par("C&N", 100))

    # S3 is the richest, and opens the stock round. S1 buys three shares, and IOW floats.
    assert game.player == "S3"
    for _ in range(3):
        play(game, PASS, buy("IOW"), PASS)
    assert game.cash("S1") == 200
    assert game.treasury("IOW") == 900
    play(game, PASS, PASS)

    # IOW has no train to run, so its price falls. It builds to Ryde, puts a token there, and buys a train.
    play(game, lay("J4", 57, 2), token("J4-0"))
    assert game.treasury("IOW") == 860
    assert game.price("IOW") == 82
    play(game, buy_train("2+1"), PASS)
    assert game.treasury("IOW") == 610

    # In the second stock round S1 buys a sixth share, still at the par price.
    play(game, PASS, PASS, buy("IOW"), PASS, PASS, PASS)
    assert game.cash("S1") == 110

    # The train earns £50. Six tenths go to S1, and that is too little to move the price.
    (ran,) = play(game, PASS, run(route("2+1", "I3-0 J4-0")))[1:]
    assert ran["text"] == "IOW runs its 2+1 from Ryde Esp to Ryde, for £50."
    play(game, PAY_OUT)
    assert game.cash("S1") == 140
    assert game.price("IOW") == 82
    play(game, buy_train("2+1"))
    assert game.treasury("IOW") == 360
