"""Which search is used, and that `build_info` says so."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from wight import build_info
from wight_engine.search import kernel, native


def test_build_info_names_the_search_in_use():
    assert build_info()["search"] == ("native" if native.IN_USE else "python")


def test_wight_pure_picks_the_python_search():
    program = "import json, sys, wight; print(json.dumps([wight.build_info(), list(sys.modules)]))"
    answer = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"WIGHT_PURE": "1"})
    info, modules = json.loads(answer)
    assert (info["search"], kernel.MODULE in modules) == ("python", False)


def test_a_kernel_that_was_built_from_other_sources_is_not_used_and_a_warning_says_so(monkeypatch):
    monkeypatch.delenv("WIGHT_PURE", raising=False)
    monkeypatch.setattr(kernel, "source_digest", lambda: 7)
    monkeypatch.setitem(sys.modules, kernel.MODULE, SimpleNamespace(SOURCE_DIGEST=7))
    assert kernel.is_usable()
    monkeypatch.setattr(kernel, "source_digest", lambda: 8)
    with pytest.warns(RuntimeWarning, match="make kernel"):
        assert not kernel.is_usable()


def test_the_digest_follows_every_source(tmp_path, monkeypatch):
    monkeypatch.setattr(kernel, "__file__", str(tmp_path / "__init__.py"))
    digests = [kernel.source_digest()]
    for name, text in (("listing.c", "a"), ("kernel.h", "b"), ("listing.c", "c")):
        (tmp_path / name).write_text(text)
        digests.append(kernel.source_digest())
    assert (digests[0], len(set(digests))) == (0, 4)


def test_no_kernel_is_no_cause_for_a_warning(monkeypatch, recwarn):
    monkeypatch.setitem(sys.modules, kernel.MODULE, None)
    assert (kernel.is_usable(), len(recwarn)) == (False, 0)
