import pytest

from tests.api.conftest import api, api_with, backend
from tests.harness import pseudo
from wight import languages

__all__ = ["api", "api_with", "backend"]


@pytest.fixture
def speak(monkeypatch):
    """Adds a language to this process, from a file."""

    def add(code, file):
        monkeypatch.setitem(languages.FILES, code, file)
        languages.translation.cache_clear()
        return code

    yield add
    languages.translation.cache_clear()


@pytest.fixture
def xa(speak):
    return speak(pseudo.CODE, pseudo.file())
