"""Prints all that a program can depend on, but for HTTP, as JSON, under the release or under today's code."""

import dataclasses
import inspect
import json
import pkgutil
from contextlib import suppress
from importlib import import_module

import click

import wight
import wight_service.settings
from wight_cli.main import main
from wight_schemas.problems import PROBLEMS
from wight_service import metrics

# Between them, these give each setting a value that is not its default.
SETTING_TEXTS = ["0", "2", "5000", "on", "off", "text", "debug", "redis://127.0.0.1:1/2", "http://localhost:3000"]
SETTING_TEXTS += ["club:a-secret-of-the-club"]
PROTOCOLS = ("__enter__", "__exit__", "__iter__", "__len__", "__copy__", "_repr_svg_")


def public_objects():
    packages = [f"wight.{each.name}" for each in pkgutil.iter_modules(wight.__path__) if each.ispkg]
    for package in ("wight", *packages):
        with suppress(ImportError):  # one that needs an extra
            module = import_module(package)
            for name in getattr(module, "__all__", ()):
                found = getattr(module, name)
                yield f"{package}.{name}", found
                if inspect.isclass(found):
                    yield from ((f"{package}.{name}.{key}", value) for key, value in members(found))


def members(kind):
    for name in dir(kind):
        if name in PROTOCOLS or not name.startswith("_"):
            yield name, getattr(kind, name, None)
    if dataclasses.is_dataclass(kind):
        yield from ((field.name, None) for field in dataclasses.fields(kind) if not field.name.startswith("_"))


def names():
    for name, found in public_objects():
        yield name
        if inspect.isclass(found) and issubclass(found, Exception):
            yield from (f"{name} is caught as {base.__name__}" for base in found.__mro__)
        elif name.rpartition(".")[2].isupper() and isinstance(found, dict | tuple | list | frozenset):
            yield from (f"{name} has {each}" for each in found if isinstance(each, str))


def signatures():
    for name, found in public_objects():
        with suppress(TypeError, ValueError):  # no callable, or a built-in one
            yield name, [parameter(each) for each in inspect.signature(found).parameters.values()]


def parameter(each):
    is_plain = isinstance(each.default, str | int | float | tuple | None)
    return {
        "name": each.name,
        "kind": each.kind.name,
        "required": each.default is each.empty and not each.kind.name.startswith("VAR"),
        "default": repr(each.default) if is_plain else None,
    }


def flags(command, path):
    context = click.Context(command, **command.context_settings)
    yield path
    for place, each in enumerate(each for each in command.params if isinstance(each, click.Argument)):
        yield f"{path} takes argument {place}"
        if each.nargs == -1:
            yield f"{path} takes many of argument {place}"
    for option in (each for each in command.get_params(context) if isinstance(each, click.Option)):
        for flag in (*option.opts, *option.secondary_opts):
            yield f"{path} {flag}" + ("" if option.is_flag else " VALUE")
            yield from (f"{path} {flag} {choice}" for choice in getattr(option.type, "choices", ()))
            if option.multiple:
                yield f"{path} {flag} repeats"
            if option.envvar:
                yield f"{path} {flag} from {option.envvar}"
            if not option.required:
                yield f"{path} without {flag}"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from flags(command.get_command(context, name), f"{path} {name}")


def settings(module):
    for field in dataclasses.fields(module.Settings):
        yield (variable := module.variable(field.name))
        for text in SETTING_TEXTS:
            with suppress(module.BadSetting):
                yield f"{variable}={text} gives {getattr(module.Settings.from_env({variable: text}), field.name)!r}"


surface = {
    "names": list(names()),
    "signatures": dict(signatures()),
    "flags": list(flags(main, "wight")),
    "settings": list(settings(wight_service.settings)),
    "metrics": [f"{family.type} {family.name}" for family in metrics.registry().collect()],
    "codes": [f"{code} is {problem[0]}" for code, problem in PROBLEMS.items()],
}
print(json.dumps(surface))
