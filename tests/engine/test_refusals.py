import sys

import pytest

from tests.engine.commands import refusal
from tests.engine.refusals import CASES, auction
from wight_engine import REFUSALS, IllegalCommand
from wight_engine.errors import Objection


@pytest.mark.parametrize(("position", "command", "code", "message"), CASES, ids=[case[2] for case in CASES])
def test_a_refusal_names_the_rule_and_the_figures(position, command, code, message):
    error = refusal(position(), command)
    assert (error.code, error.message, str(error)) == (code, message, message)


def test_every_code_is_provoked():
    with pytest.raises(IllegalCommand) as refused:
        auction().best_run()
    assert {code for _, _, code, _ in CASES} | {refused.value.code} == set(REFUSALS)


def test_every_objection_is_put_into_words(monkeypatch):
    """A wording gets its figures only when it is raised, so one that is never raised here could lack some."""
    modules = [module for name, module in sys.modules.items() if name.startswith("wight_engine.")]
    unspoken = {value for module in modules for value in vars(module).values() if isinstance(value, Objection)}
    assert unspoken
    word = Objection.refusal
    monkeypatch.setattr(Objection, "refusal", lambda self, **figures: unspoken.discard(self) or word(self, **figures))
    for position, command, _, _ in CASES:
        refusal(position(), command)
    assert not unspoken
