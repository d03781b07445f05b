"""A corporation over the train limit discards, at the start of its own turn."""

from wight_engine.box.trains import TRAINS
from wight_engine.errors import IllegalCommand
from wight_engine.rules.operating.depot import types_of, with_train, without_train
from wight_engine.rules.step import StepRules
from wight_engine.state import State
from wight_engine.types import DiscardTrainCommand, Offer
from wight_engine.wording import say


def asks(state: State) -> bool:
    if len(state.actor.trains) > state.phase.train_limit:
        return True
    state.step = "track"
    return False


def offers(state: State) -> list[Offer]:
    trains = types_of(state.actor.trains)
    return [{"type": "discard_train", "train": train.name} for train in trains]


def discard(state: State, command: DiscardTrainCommand) -> None:
    corporation, train = state.actor, TRAINS[command["train"]]
    if train not in corporation.trains:
        raise IllegalCommand(
            "no_such_train", say("{corporation} has no {train}.", corporation=corporation.id, train=train.name)
        )
    corporation.trains = without_train(corporation.trains, train)
    state.discarded = with_train(state.discarded, train)
    if log := state.log:
        log.record({"type": "train_discarded", "corporation": corporation.id, "train": train.name})


DISCARD: StepRules = StepRules(say("discard a train"), offers, {"discard_train": discard})
