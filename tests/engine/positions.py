"""Setting up a position in a few lines. This is the one place where these tests touch the engine's state.

game = Table(phase=3).tiles("J4:57:2").corporation("IOW", Ann=6, trains="2+1").operating("IOW", "run")
"""

from wight_engine import REVISION, Game
from wight_engine.board.layout import turned
from wight_engine.box.companies import HOME_CITY, SHARES
from wight_engine.box.tiles import TILES
from wight_engine.box.trains import PHASES, TRAINS
from wight_engine.rules import flow, rounds
from wight_engine.rules.market import place_marker
from wight_engine.state import Auction

NAMES = ("Ann", "Bob", "Cat", "Dan")

# From IOW's home, Ryde Esplanade I3-0 (£30), to Ryde J4-0 (£20).
RYDE = "J4:57:2"
# From C&N's home, Cowes F2-0 (£20), to a town F2-1 (£10) and a halt F2-2 on the same tile.
COWES = "F2:787:0"
# From IWNJ's home, Merstone G7-0 (£20), to both of Newport's cities: G5-0 (£50) and G5-1 (£30).
NEWPORT = "G5:763:0 G7:761:0 H6:8:1 H4:754:4"
BOTH_NEWPORTS = "G5-1 G7-1 G7-0 H6 H4-1 G5-0"
# The east of the island, with cities in brackets and IOW's home first:
#
#   (I3-0 £30) - (J4-0 £30) ------------------------------------ (J6-0 £20)
#                    |                                             /     |
#                I5-0 halt - H6 - H8-0 £20 - I7-0 halt - I7-1 £10 - (J8-0 £20)
EAST = "J4:12:0 I5:743:1 H6:8:4 H8:764:3 I7:755:1 J8:5:2 J6:757:0"
INLAND = "I3-0 J4-0 I5-0 H6 H8-0 I7-0 I7-1 J8-0"  # three cities worth £80, two towns and two halts
COAST = "I3-0 J4-0 J6-0 J8-0"  # four cities worth £100


def _trains(names):
    return tuple(TRAINS[name] for name in sorted(names.split()))


class Table:
    """A game after its auction, in which each player has £500 and nothing else. Ann has the priority.

    The depot is as it is just after the phase's first train, unless `depot` names its next type.
    """

    def __init__(
        self, players=2, *, options="", phase=2, turn=2, depot=None, discarded="", revision=REVISION, house_rules=None
    ):
        self.game = Game(NAMES[:players], options.split(), revision, house_rules)
        state = self.state = self.game._state
        state.auction, state.phase, state.turn = Auction((), 0), PHASES[phase], turn
        if depot:
            state.trains_sold = state.rules.figures.new_trains.index(TRAINS[depot])
        elif phase > 2:
            state.trains_sold = [train.phase for train in state.rules.figures.new_trains].index(phase) + 1
        state.discarded = _trains(discarded)
        for player in state.players:
            player.cash = 500

    def cash(self, **purses):
        for name, cash in purses.items():
            self.state.players[NAMES.index(name)].cash = cash
        return self

    def privates(self, bank="", **owners):
        self.state.bank_privates = tuple(sorted(bank.split()))
        for name, privates in owners.items():
            self.state.players[NAMES.index(name)].privates = tuple(sorted(privates.split()))
        return self

    def priority(self, name):
        self.state.priority = NAMES.index(name)
        return self

    def tiles(self, *lays):
        """Each is hex:tile:rotation. They go down as they are, and before any token."""
        laid = [lay.split(":") for lay in " ".join(lays).split()]
        self.state.board = self.state.board.with_tiles({h: turned(TILES[t], int(turn)) for h, t, turn in laid})
        return self

    def corporation(
        self, name, *, price=100, par=None, cash=0, trains="", market=0, tokens="", operated=None, insolvent=False,
        **shares,
    ):  # fmt: skip
        """Start one. Ann holds five shares unless others are named. With five it has floated, and operated."""
        corporation = self.state.corporations[name]
        shares = shares or ({} if market else {"Ann": 5})
        held = corporation.held = [shares.get(player.name, 0) for player in self.state.players]
        corporation.market, corporation.ipo = market, SHARES - market - sum(held)
        corporation.president = held.index(max(held)) if max(held) >= 2 else None
        corporation.price, corporation.par = price, par or min(price, 100)
        corporation.cash, corporation.trains, corporation.insolvent = cash, _trains(trains), insolvent
        corporation.floated = sum(held) + market >= 5
        corporation.operated = corporation.floated if operated is None else operated
        place_marker(self.state, corporation)
        return self._tokens(name, tokens) if corporation.floated else self

    def bankrupt(self, name, *, cash=0, trains="", tokens=""):
        corporation = self.state.corporations[name]
        corporation.bankrupt = corporation.operated = True
        corporation.cash, corporation.trains = cash, _trains(trains)
        return self._tokens(name, tokens)

    def building_closed(self):
        self.state.building_closed = True
        return self

    def nationalisation(self):
        self.state.nationalisation = True
        return self

    def stock_round(self):
        """The game at the first decision of a stock round."""
        rounds.begin_stock_round(self.state)
        return self._played_on()

    def operating(self, corporation=None, step="discard"):
        """The game at the first decision of an operating round, or from that step of that corporation's turn on."""
        self.state.operating_rounds = self.state.phase.operating_rounds
        rounds.begin_operating_round(self.state)
        if corporation:
            self.state.call(self.state.corporations[corporation], "before_run" if step == "run" else step)
        return self._played_on()

    def _tokens(self, name, others):
        for city in [HOME_CITY[name], *others.split()]:
            self.state.board = self.state.board.with_token(name, city)
        return self

    def _played_on(self):
        flow.play_on(self.state)
        return self.game


def five_railways(table, without="", cash=0):
    """Each has a line of its own, on which its 6+3 earns: C&N £30, IWNJ £40, FYN £50, IOW £60 and S&C £80."""
    table.tiles(COWES, "G7:761:0 G9:762:0", "B4:115:0 B6:759:3", "J4:759:2", "F12:777:3 F10:765:0")
    for name, president in {"C&N": "Ann", "IWNJ": "Bob", "FYN": "Ann", "IOW": "Bob", "S&C": "Ann"}.items():
        if name != without:
            table.corporation(name, cash=cash, trains="6+3", **{president: 5})
    return table
