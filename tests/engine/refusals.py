"""Every way to be refused: a position, a command, and the code and message that it earns."""

from tests.engine.commands import (
    ACCEPT,
    DECLINE,
    PASS,
    bid,
    buy,
    buy_private,
    buy_train,
    discard,
    exchange,
    lay,
    par,
    play,
    route,
    run,
    sell,
    sell_private,
    start_and_ruin,
    token,
)
from tests.engine.positions import BOTH_NEWPORTS, COAST, EAST, INLAND, NAMES, NEWPORT, RYDE, Table
from wight_engine import Game


def after(game, *commands):
    play(game, *commands)
    return game


def auction():
    return Game(NAMES[:2])


def choice():
    return after(auction(), bid(900), PASS)


def trading(**table):
    table = Table(**table).corporation("IOW", Ann=2, Bob=7).corporation("C&N", Ann=2).corporation("FYN", market=2)
    return table.privates(Ann="BHC CMH", Bob="RPSC", bank="YHC").cash(Ann=120).stock_round()


def has_bought():
    return after(trading(phase=6), buy_private("YHC"))


def crowded(cowes_shares):
    return Table(4).corporation("IOW", Ann=10).corporation("C&N", Ann=cowes_shares).stock_round()


def ruined_twice():
    game = after(Table().corporation("IOW", price=7).stock_round(), sell("IOW", 2))
    start_and_ruin(game)
    return game


def home_tile():
    return after(Table().corporation("C&N", Ann=4).stock_round(), buy("C&N"))


def building(tiles="", phase=3, **corporation):
    return Table(phase=phase).tiles(tiles).corporation("IOW", **{"trains": "2+1"} | corporation).operating()


def placing(second_token="J4-0"):
    table = Table().tiles(EAST, "G5:763:0").corporation("C&N", tokens="J8-0")
    return table.corporation("IOW", cash=100, tokens=second_token).operating("IOW", "token")


def running(options="", rivals="", **corporation):
    table = Table(options=options).tiles(EAST).corporation("C&N", tokens=rivals)
    return table.corporation("IOW", **{"trains": "2+1 3+2 4+2"} | corporation).operating("IOW", "run")


def at_newport():
    return Table().tiles(NEWPORT).corporation("IWNJ", trains="3+2").operating("IWNJ", "run")


def shopping(table=None, **corporation):
    table = (table or Table(phase=3)).corporation("C&N", Bob=5, trains="2+1").corporation("FYN", market=5, trains="2+1")
    table.bankrupt("IWNJ", trains="2+1").corporation("IOW", **{"cash": 240} | corporation)
    return table.operating("IOW", "trains")


def asking():
    return after(shopping(), buy_train("2+1", "C&N", 50))


# fmt: off
CASES = [
    (auction, {"type": "bid"}, "malformed_command", "'amount' is missing."),
    (auction, {"type": "resign"}, "malformed_command", "There is no command 'resign'."),
    (auction, par("GWR", 90), "unknown_name", "There is no corporation 'GWR'."),
    (auction, ACCEPT, "wrong_step", "Ann must now bid or pass, so 'accept' is not possible."),
    (lambda: after(Table(turn=100).stock_round(), PASS, PASS), PASS, "game_over", "The game is over."),

    (lambda: after(auction(), bid(10)), bid(14), "bid_too_low", "A bid must be £15 or more."),
    (auction, bid(971), "bid_too_high", "Ann has £1,000, and must keep £30 for the cheapest item left."),
    (choice, buy_private("FFC"), "not_for_sale", "FFC is not among the items left: BHC, YHC, CMH, RPSC, C&N, IOW."),
    (choice, buy_private("RPSC"), "not_enough_cash", "Ann has £100, and RPSC costs £130."),
    (choice, par("IOW", 68), "bad_price", "IOW cannot start at £68. Its par prices are £74, £82, £90, £100."),

    (trading, par("IOW", 74), "already_started", "IOW has been started already."),
    (trading, par("S&C", 54), "layer_closed", "S&C is in a layer that is not open yet."),
    (trading, par("IWNJ", 62), "not_enough_cash", "Ann has £120, and the president's certificate of IWNJ costs £124."),
    (ruined_twice, par("IOW", 40), "bankrupt_twice",
     "IOW has gone bankrupt twice, and must wait for the next stock round."),
    (trading, buy("IWNJ"), "not_started", "IWNJ has not been started."),
    (trading, buy("IOW"), "share_reserved", "The last IPO share of IOW is reserved until its private is gone."),
    (trading, buy("IOW", "market"), "not_for_sale", "The market has no share of IOW."),
    (lambda: crowded(2), buy("IOW"), "not_for_sale", "The IPO has no share of IOW left."),
    (lambda: trading(revision=1), buy("FYN", "market"), "not_enough_cash",
     "Ann has £120, and needs twice £100 in hand to take the president's certificate."),
    (lambda: Table().corporation("FYN", market=2).stock_round(), buy("FYN", "market"), "presidents_certificate",
     "Only the president's certificate of FYN is left, and its buyer must hold a share."),
    (lambda: after(trading(), sell("C&N", 2)), buy("C&N"), "sold_this_round",
     "Ann sold C&N in this stock round, and may not buy it back yet."),
    (has_bought, buy("C&N"), "already_bought", "Ann has made this turn's purchase."),
    (lambda: crowded(8), buy("C&N"), "certificate_limit", "Ann holds 16 certificates, and the limit is 16."),
    (lambda: crowded(9), PASS, "must_sell", "Ann holds 17 certificates, and must sell down to 16."),

    (has_bought, sell("IOW"), "already_bought", "Ann has made this turn's purchase, and sales come before it."),
    (trading, sell("IOW", 3), "not_owned", "Ann holds 2 of IOW's shares, and cannot sell 3."),
    (lambda: after(trading(), sell("IOW")), sell("IOW"), "already_sold", "Ann has sold IOW in this turn already."),
    (trading, sell("C&N"), "presidents_certificate",
     "Ann cannot sell half the president's certificate of C&N: nobody has a share to give in change."),

    (trading, buy_private("FFC"), "not_for_sale", "The bank does not hold FFC."),
    (trading, sell_private("RPSC"), "not_owned", "Ann does not own RPSC."),
    (lambda: trading(turn=1), sell_private("CMH"), "too_early", "Privates cannot be sold in the first stock round."),
    (trading, exchange("BHC"), "not_started", "BHC is exchanged for a share of BHI&R, which has not been started."),
    (lambda: Table().privates(Ann="FFC").stock_round(), exchange("FFC"), "no_exchange",
     "FFC cannot be exchanged for a share."),
    (lambda: Table().corporation("IOW", Ann=10).privates(Ann="RPSC").stock_round(), exchange("RPSC"), "no_exchange",
     "The IPO has no share of IOW left to give for RPSC."),
    (home_tile, PASS, "home_tile_required", "C&N must lay a yellow tile on its home hex, F2."),
    (home_tile, lay("F4", 743, 0), "home_tile_required", "C&N must lay a yellow tile on its home hex, F2."),

    (lambda: building(phase=6, trains="4+2 5+3 6+3"), discard("2+1"), "no_such_train", "IOW has no 2+1."),
    (building, lay("Z9", 57, 2), "unknown_name", "There is no hex 'Z9' on this map."),
    (building, lay("J4", 57, 8), "bad_rotation", "A rotation is from 0 to 5, not 8."),
    (building, lay("I3", 758, 1), "bad_rotation", "Tile 758 can only be laid with rotation 0."),
    (building, lay("J4", 12, 0), "wrong_colour", "J4 is white, so green tile 12 cannot go there."),
    (building, lay("J2", 9, 1), "wrong_colour", "J2 is blue, and takes no further tile."),
    (lambda: building(phase=2), lay("I3", 758, 0), "wrong_colour", "I3 is yellow, and cannot be upgraded in phase 2."),
    (building, lay("J4", 746, 2), "tile_mismatch", "Tile 746 and J4 do not have the same label."),
    (building, lay("J4", 9, 2), "tile_mismatch", "Tile 9 does not have the cities, towns and halts of J4."),
    (building, lay("J4", 5, 2), "track_off_map", "That track would cross a wall, leave the map or point at the pier."),
    (building, lay("J4", 5, 0), "not_connected", "Tile 5, turned that way on J4, does not join IOW's network."),
    (lambda: building("B6:57:1 J6:57:0"), lay("J4", 57, 2), "tile_unavailable", "No copy of tile 57 is left."),
    (lambda: building(RYDE), lay("J4", 12, 0), "track_not_kept",
     "Tile 12, turned that way, does not keep the track on J4."),
    (lambda: building(RYDE, cash=50), lay("K5", 743, 2), "not_enough_cash",
     "IOW has £50, and building on K5 costs £60."),
    (lambda: building(RYDE, cash=90, trains="", insolvent=True), lay("K5", 743, 2), "insolvent",
     "IOW is insolvent, and cannot build on K5, which costs £60."),
    (lambda: after(building("J4:5:1"), lay("I5", 741, 4)), lay("J6", 746, 2), "second_tile",
     "The second tile of a turn must be yellow, and have no city."),
    (lambda: building(trains=""), lay("I3", 758, 0), "out_of_reach", "IOW has no train, and so cannot upgrade."),
    (lambda: building("J4:6:0 J6:746:0"), lay("J6", 757, 0), "out_of_reach",
     "Tile 757 on J6 adds nothing within reach of IOW's biggest train."),

    (placing, token("J4-7"), "unknown_name", "There is no stop 'J4-7' on the map."),
    (placing, token("J8-0"), "no_free_slot", "Sandown has no free slot for a token."),
    (placing, token("G7-0"), "no_free_slot", "The last slot of Merstone is kept for the home token of IWNJ."),
    (placing, token("G5-0"), "not_connected", "Newport is not in IOW's network."),
    (lambda: placing("G5-0"), token("G5-1"), "already_tokened", "IOW has a token in Newport already."),

    (running, run(), "must_run", "IOW has a legal run, and must run at least one train."),
    (running, run(route("5+3", COAST)), "no_such_train", "IOW has no 5+3."),
    (running, run(route("4+2", COAST), route("4+2", INLAND)), "no_such_train", "IOW has no other 4+2."),
    (lambda: running(trains="", insolvent=True), run(route("4+2", COAST)), "no_such_train",
     "IOW is insolvent, and runs one leased 2+1."),
    (running, run(route("2+1", "I3-0")), "no_such_track", "A route needs two stops or more."),
    (running, run(route("2+1", "I3-0 J6-0")), "no_such_track", "No track leads that way from I3-0 to J6-0."),
    (running, run(route("2+1", "I3-0 J4-0 I5-0 H8-0")), "no_such_track", "No track leads that way from I5-0 to H8-0."),
    (running, run(route("4+2", "I3-0 J4-0 J6-0 I7-1 J8-0 J6-0")), "repeats_stop", "The 4+2 visits Brading twice."),
    (at_newport, run(route("3+2", BOTH_NEWPORTS)), "reenters_hex", "The 3+2 comes back to hex G5."),
    (running, run(route("2+1", "I3-0 J4-0 I5-0")), "ends_in_halt", "The 2+1 starts or ends at a halt."),
    (running, run(route("2+1", "J4-0 J6-0")), "no_token", "The 2+1 calls at no city with a token of IOW."),
    (running, run(route("3+2", COAST)), "too_long", "The 3+2 may call at 3 cities, and this route has 4."),
    (lambda: running("no_skip_towns"), run(route("2+1", "I3-0 J4-0 I5-0 H6 H8-0 I7-0 I7-1")), "too_long",
     "The 2+1 may count 3 cities and towns, and this route has 4."),
    (running, run(route("4+2", INLAND, halts=3)), "bad_halts", "The 4+2 may count 0 to 2 halts, not 3."),
    (running, run(route("4+2", COAST, halts=-1)), "bad_halts", "The 4+2 may count no halts, not -1."),
    (running, run(route("4+2", COAST), route("3+2", INLAND)), "shared_track", "The same piece of track is used twice."),
    (lambda: running(tokens="J6-0"), run(route("2+1", "J6-0 J8-0")), "no_home",
     "One of the routes must include IOW's home token."),
    (lambda: running(tokens="J6-0"), run(route("2+1", "J6-0 J8-0"), route("3+2", "I3-0 J4-0")), "not_joined",
     "The routes must hang together, each sharing a stop with another."),
    (lambda: running(rivals="J4-0 J6-0"), run(route("4+2", COAST)), "blocked",
     "A run may pass through a blocked city once, and this one passes Ryde and Brading."),

    (shopping, buy_train("3+2"), "not_enough_cash", "IOW has £240, and a 3+2 costs £300."),
    (lambda: shopping(Table(phase=7)), buy_train("8+4"), "not_enough_cash", "IOW has £240, and an 8+4 costs £700."),
    (shopping, buy_train("9+5"), "no_such_train", "The depot sells the 3+2, and no 9+5."),
    (shopping, buy_train("3+2") | {"price": 10}, "bad_price", "The depot sells a 3+2 for £300 only."),
    (lambda: shopping(cash=300), PASS, "must_buy_train",
     "IOW has no train and £300, and a 3+2 costs £300. It must buy a train."),
    (shopping, buy_train("3+2", "C&N", 10), "no_such_train", "C&N has no 3+2."),
    (shopping, buy_train("2+1", "C&N", 0), "bad_price",
     "A train's price must be £10 or a higher multiple of that, not £0."),
    (shopping, buy_train("2+1", "C&N", 250), "not_enough_cash", "IOW has £240, and that 2+1 costs £250."),
    (shopping, buy_train("2+1", "IWNJ", 10), "sale_forbidden", "IWNJ is bankrupt, and may not sell trains."),
    (shopping, buy_train("2+1", "FYN", 10), "sale_forbidden",
     "A corporation in receivership may not trade trains with another."),
    (lambda: shopping(cash=300, trains="3+2"), buy_train("3+2", "IOW", 10), "sale_forbidden",
     "IOW cannot buy a train from itself."),
    (lambda: shopping(cash=300, trains="3+2"), buy_train("2+1", "C&N", 10), "sale_forbidden",
     "C&N may sell its only train only to a corporation that has none."),
    (lambda: shopping(Table(phase=9).nationalisation(), cash=800), buy_train("2+1", "C&N", 10), "sale_forbidden",
     "Corporations may not trade trains during nationalisation."),
    (asking, PASS, "wrong_step", "Bob must now accept or decline the offer for a train, so 'pass' is not possible."),
    (lambda: after(asking(), DECLINE), buy_train("2+1", "C&N", 50), "already_declined",
     "C&N has declined £50 for a 2+1. A new offer must be higher."),
]
# fmt: on
