"""pyproject.toml has ranges, and constraints.txt has a pin inside each."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.harness.installs import ROOT


def test_each_dependency_has_a_lower_bound_and_a_pin_that_fits():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    lines = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if "==" in line]
    pins = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in map(Requirement, lines)}
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in (each for each in map(Requirement, group) if each.name != project["name"]):
            assert ">=" in {bound.operator for bound in wanted.specifier}, wanted
            assert pins[canonicalize_name(wanted.name)] in wanted.specifier, wanted


@pytest.mark.parametrize(
    ("platform", "python", "newest"),
    [("darwin", "3.11", "25.5.1"), ("darwin", "3.12", "26.9.0"), ("linux", "3.11", "26.9.0")],
)
def test_a_plain_install_picks_a_gevent_that_has_a_wheel(platform, python, newest):
    versions = ["25.5.1", "26.9.0"]
    for each in map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]):
        applies = not each.marker or each.marker.evaluate({"sys_platform": platform, "python_version": python})
        if each.name == "gevent" and applies:
            versions = list(each.specifier.filter(versions))
    assert versions[-1] == newest
