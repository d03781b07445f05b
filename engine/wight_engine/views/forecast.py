"""How nationalisation would go."""

from wight_engine.log import Log
from wight_engine.rules import flow
from wight_engine.rules.ending import OVER, result
from wight_engine.rules.nationalisation import begin_nationalisation
from wight_engine.rules.operating.depot import cheapest_train
from wight_engine.rules.operating.run import earn, terms_of
from wight_engine.rules.operating.trains import must_buy
from wight_engine.rules.rounds import begin_operating_round
from wight_engine.search.best_run import search
from wight_engine.search.budget import DEFAULT_BUDGET
from wight_engine.state import State
from wight_engine.types import Command, Forecast, ForecastRound, Json


def forecast(original: State) -> Forecast:
    """Play a copy to its end: the best runs for revenue, and no building or buying but what is forced."""
    state = original.copy()
    log = state.log = Log()
    hypothetical = not state.nationalisation and state.step != OVER
    rounds: list[ForecastRound] = []
    if hypothetical:
        state.request = None
        begin_nationalisation(state)
        begin_operating_round(state)
        flow.play_on(state)
    elif state.step != OVER:
        rounds.append({"revenues": _paid_out_so_far(state), "nationalised": []})
    while state.step != OVER:
        if state.step == "run":
            _run(state)
        else:
            flow.play(state, _decide(state), log)
    _note(rounds, log.facts)
    final = result(state)
    return {"hypothetical": hypothetical, "rounds": rounds, "scores": final["scores"], "winners": final["winners"]}


def _paid_out_so_far(state: State) -> dict[str, int]:
    done = state.operating_order.index(state.acting) + (state.step == "trains")
    return {name: state.corporations[name].paid_out for name in state.operating_order[:done]}


def _run(state: State) -> None:
    """The search's run is legal and priced, so it is not appraised again as a command would be."""
    run = search(state.board, terms_of(state, state.actor), "revenue", DEFAULT_BUDGET)
    earn(state, run.revenue, run.subsidy)
    flow.play_on(state)


def _decide(state: State) -> Command:
    corporation = state.actor
    if state.step == "discard":
        return {"type": "discard_train", "train": corporation.trains[0].name}
    if state.step == "trains" and must_buy(state, corporation):
        return {"type": "buy_train", "train": cheapest_train(state).name}
    assert state.step in ("track", "token", "trains"), f"The forecast has no move for step {state.step}."
    return {"type": "pass"}


def _note(rounds: list[ForecastRound], events: list[Json]) -> None:
    for event in events:
        match event["type"]:
            case "round_started":
                rounds.append({"revenues": {}, "nationalised": []})
            case "dividend_paid":
                rounds[-1]["revenues"][event["corporation"]] = event["revenue"]
            case "revenue_withheld":
                rounds[-1]["revenues"][event["corporation"]] = 0
            case "corporation_nationalised":
                rounds[-1]["nationalised"] = sorted([*rounds[-1]["nationalised"], event["corporation"]])
