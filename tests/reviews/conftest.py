import pytest

from wight.reviews import advice, rollouts


@pytest.fixture(autouse=True)
def brief_advice(monkeypatch):
    monkeypatch.setattr(advice, "LINE_LENGTH", 4)


@pytest.fixture
def by_bids(monkeypatch):
    """Playouts that a test can foresee, and that take no time: whoever has bid over £100 loses."""

    def ending(state, seat):
        loser = state.auction.bidder if state.auction.bid > 100 else None
        wins = [0.5, 0.5] if loser is None else [float(each != loser) for each in range(2)]
        return rollouts.Ending(wins, wins[seat])

    def played_out(starts, seeds, seat, budget):
        budget.spend(len(starts))
        return [ending(state, seat) for state in starts]

    monkeypatch.setattr(rollouts, "_played_out", played_out)
