"""Whatever is done to a log, the store finds the position that a plain replay along `parent` gives."""

from collections import Counter

import hypothesis.strategies as st
from hypothesis import HealthCheck, settings
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.service.hosting import Hosted
from wight_engine import Game
from wight_service.actions import creation, moves
from wight_service.errors import Refusal
from wight_service.model.credentials import Credentials
from wight_service.store.games import folds
from wight_service.store.log import log

PICK = st.integers(0, 10_000)


def concrete(offer, game):
    if offer["type"] == "run_routes":
        return offer | {"routes": game.best_run()["routes"]}
    return {key: value["min"] if isinstance(value, dict) else value for key, value in offer.items()}


class Histories(RuleBasedStateMachine):
    """The model of a game is a list with, for each version, the commands that lead to it."""

    def __init__(self, backend):
        super().__init__()
        self.backend, self.processes = backend, [backend.service(cached_games=2) for _ in range(2)]
        self.games = []

    @initialize(start=st.sampled_from([0, 24, 44]))
    def start(self, start):
        game = Hosted(self.processes[0], to=start)
        self.setup = game.lines[0]["players"], game.lines[0]["options"]
        commands = [line["command"] for line in game.lines[1 : start + 1]]
        self.games.append((game.id, game.tokens, [commands[:count] for count in range(start + 1)]))

    def pick(self, number):
        return self.processes[number % 2], *self.games[number // 2 % len(self.games)]

    def replay(self, commands):
        game = Game(*self.setup)
        for command in commands:
            game.apply(command)
        return game

    @rule(where=PICK, choices=st.lists(PICK, min_size=1, max_size=6))
    def play(self, where, choices):
        service, game_id, tokens, lines = self.pick(where)
        game = self.replay(lines[-1])
        for choice in choices:
            if legal := game.legal():
                command = concrete(legal[choice % len(legal)], game)
                outcome = moves.submit(
                    service, Credentials(tokens.seats[game.player]), game_id, len(lines) - 1, command
                )
                assert outcome.events == game.apply(command)
                lines.append([*lines[-1], command])

    @rule(where=PICK, to=PICK)
    def rewind_anywhere(self, where, to):
        service, game_id, tokens, lines = self.pick(where)
        if len(lines) > 1:
            moves.rewind(service, Credentials(tokens.host), game_id, len(lines) - 1, to := to % (len(lines) - 1))
            lines.append(lines[to])

    @rule(where=PICK, seat=PICK, back=st.integers(1, 3), redo=st.booleans())
    def undo_and_redo_as_a_seat(self, where, seat, back, redo):
        service, game_id, tokens, lines = self.pick(where)
        token, head = list(tokens.seats.values())[seat % 3], len(lines) - 1
        if head < back:
            return
        try:
            moves.rewind(service, Credentials(token), game_id, head, head - back)
        except Refusal as refusal:
            assert refusal.code == "rewind_forbidden"
            return
        lines.append(lines[head - back])
        if redo:
            moves.rewind(service, Credentials(token), game_id, head + 1, head)
            lines.append(lines[head])

    @rule(where=PICK, at=PICK)
    def fork(self, where, at):
        service, game_id, _, lines = self.pick(where)
        hosted, tokens = creation.host(service, lambda: service.hosted_games.history(game_id, at % len(lines)), {})
        self.games.append((hosted.id, tokens, lines[: at % len(lines) + 1]))

    @rule(where=PICK)
    def fold(self, where):
        service, game_id, _, _ = self.pick(where)
        assert service.folds.fold(game_id)

    @rule(where=PICK, block=st.none() | st.integers(0, 9))
    def delete_snapshots(self, where, block):
        service, game_id, _, _ = self.pick(where)
        key, client = service.database.partition(game_id).snapshots(game_id), service.database.client
        client.delete(key) if block is None else client.hdel(key, block)

    @rule(where=PICK, version=PICK, is_cold=st.booleans())
    def read_the_past(self, where, version, is_cold):
        service, game_id, _, lines = self.pick(where)
        if is_cold:
            service.hosted_games.forget(game_id)
        found = service.hosted_games.read(game_id, version % len(lines)).position.game
        assert found.snapshot() == self.replay(lines[version % len(lines)]).snapshot()

    @invariant()
    def the_present_is_a_plain_replay_and_its_events_add_up(self):
        for game_id, _, lines in self.games[-2:]:
            service, expected = self.processes[0], self.replay(lines[-1]).view()
            position = service.hosted_games.read(game_id).position
            assert (position.version, position.game.view()) == (len(lines) - 1, expected)
            purses = Counter()
            for entry in service.log.ancestry(game_id, position.version):
                for payment in (payment for event in entry.body["events"] for payment in event.get("payments", ())):
                    purses[payment["payee"]] += payment["amount"]
                    purses[payment["payer"]] -= payment["amount"]
            for kind in ("player", "corporation"):
                for name, holder in expected[f"{kind}s"].items():
                    assert purses[f"{kind}:{name}"] == holder["cash"]


def test_commands_rewinds_forks_and_deleted_snapshots_never_change_a_position(backend, monkeypatch):
    for module in (log, folds):
        monkeypatch.setattr(module, "BLOCK", 7)  # so that short games cross many blocks
    options = settings(
        max_examples=12,
        stateful_step_count=25,
        deadline=None,
        derandomize=True,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Histories(backend), settings=options)
