import inspect
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest
from redis import ResponseError

from tests.harness.declared_keys import CHECKED_CALLS
from wight_service.store.batches.scripts import RestoreBatch
from wight_service.store.keys import Partition
from wight_service.store.script import STORE, Script, Statement, bind, file_name, load

SERVICE = STORE.parent


def wrappers():
    """The classes of the service that no other class builds on."""
    names = [".".join(file.relative_to(SERVICE.parent).with_suffix("").parts) for file in SERVICE.rglob("scripts.py")]
    modules = map(import_module, names)
    classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    return {each for each in classes if issubclass(each, Script) and not each.__subclasses__()}


def test_each_lua_file_has_one_wrapper_that_agrees_with_it():
    beside = [Path(inspect.getfile(each)).with_name(file_name(each)) for each in wrappers()]
    # The fair queues live in the broker, which has no partitions, so their scripts need no wrapper.
    assert sorted(beside) == sorted(file for file in SERVICE.rglob("[!_]*.lua") if file.parent.name != "fair_queue")
    for wrapper in wrappers():
        assert load(wrapper).keys


@dataclass(kw_only=True)
class Sample(Statement):
    game_id: str
    text: str


@pytest.mark.parametrize(
    ("lua", "complaint"),
    [
        ("KEYS.logs, ARGV.game_id, ARGV.text", "`Key` does not have: ['logs']"),
        ("KEYS.log, ARGV.text, ARGV.txet", "Sample does not have: ['txet']"),
        ("KEYS.log, KEYS.job, ARGV.text", "Sample does not have: ['job_id']"),
        ("KEYS.log", "does not use: ['text']"),
    ],
)
def test_a_name_that_only_one_side_knows_is_an_error(lua, complaint):
    with pytest.raises(TypeError) as raised:
        bind(Sample, lua)
    assert complaint in str(raised.value)


def test_names_become_positions():
    text = bind(Sample, "KEYS.log, KEYS.game, ARGV.text, KEYS.log").text
    assert text.removeprefix(CHECKED_CALLS) == "KEYS[1], KEYS[2], ARGV[1], KEYS[1]"


@pytest.mark.parametrize("call", ["call('GET', KEYS.log .. ARGV.text)", "pcall('DEL', KEYS.log, ARGV.text)"])
def test_in_every_test_a_script_fails_at_a_key_that_it_has_not_declared(service, call):
    lua = bind(Sample, f"return redis.{call}").text
    with pytest.raises(ResponseError, match="undeclared key"):
        service.database.client.eval(lua, 1, "wight:{0}:log", "wight:{0}:other")
    assert all(load(wrapper).text.startswith(CHECKED_CALLS) for wrapper in wrappers())


def test_each_list_is_sent_as_its_length_its_width_and_its_values():
    script = RestoreBatch(batch_id="b", owner_digest="o", lifetime_ms=1, fields=[("a", "b"), ("c", "d")], results=[])
    source, (count, *sent) = script.call(Partition(0))
    arguments = sent[count:]
    fields, results = (arguments[source.arguments.index(name)] - 1 for name in ("fields", "results"))
    assert (arguments[fields:results], arguments[results:]) == ([2, 2, "a", "b", "c", "d"], [0, 0])
