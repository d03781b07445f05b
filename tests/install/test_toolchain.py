"""Which compiler a build calls, and how. A script stands in for it."""

import sysconfig

import pytest

from builder import toolchain
from builder.kernel import compile_kernel

NOTES_ITS_ARGUMENTS = 'for last; do :; done; echo "$@" > "$last"'


@pytest.fixture
def install_compiler(tmp_path, monkeypatch):
    """Makes it the only one on the path."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CC", "")

    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return install


def test_the_kernel_is_built_with_the_compiler_of_the_rules_and_the_users_flags(
    install_compiler, tmp_path, monkeypatch
):
    install_compiler("own-cc", NOTES_ITS_ARGUMENTS)
    monkeypatch.setitem(sysconfig.get_config_vars(), "CC", "own-cc -pthread")
    monkeypatch.setenv("CFLAGS", "-DMINE")
    monkeypatch.setenv("LDFLAGS", "-Lmine")
    compile_kernel(tmp_path)
    (module,) = tmp_path.rglob("_kernel.*")
    assert {"-pthread", "-DMINE", "-Lmine"} <= set(module.read_text().split())


def test_the_systems_compiler_serves_where_pythons_own_is_missing(install_compiler, tmp_path, monkeypatch):
    install_compiler("cc", NOTES_ITS_ARGUMENTS)
    monkeypatch.setitem(sysconfig.get_config_vars(), "CC", "clang -pthread")
    assert "trial.c" in toolchain.compile_object(tmp_path / "trial.c").read_text()


def test_a_failing_compiler_is_reported_whatever_its_encoding(install_compiler, tmp_path):
    install_compiler("cc", r"printf 'd\351faut'; exit 1")
    with pytest.raises(toolchain.BuildError, match=r"d.faut"):
        toolchain.compile_object(tmp_path / "trial.c")
