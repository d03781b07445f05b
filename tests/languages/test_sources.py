"""A refusal that no test provokes must still be in the catalogues."""

import ast

from builder.messages import ROOT, SOURCES

# Calls whose text reaches a caller of the API.
TELLING = {"Refusal", "Unavailable", "Unusable", "IllegalCommand", "GameFileError", "ValidationError", "invalid_field"}
# Only a program on the same machine meets these.
LOCAL = (
    "service/wight_service/admin/",
    "library/wight/env/",
    "library/wight/bots/bot.py",
    "library/wight/openspiel.py",
    "library/wight/client/",
)


def is_bare(node):
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value
    return is_text or isinstance(node, ast.JoinedStr)


def bare_sentences(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            if node.func.id in TELLING and any(map(is_bare, node.args)):
                yield node.lineno
            if node.func.id in ("say", "plural", "template") and isinstance(node.args[0], ast.JoinedStr):
                yield node.lineno


def test_no_refusal_is_a_bare_string():
    assert list(bare_sentences('Refusal("code", "A text.")\nsay(f"{name}")\nRefusal("code", say("A text."))')) == [1, 2]
    files = {file.relative_to(ROOT).as_posix(): file for source in SOURCES for file in (ROOT / source).rglob("*.py")}
    sources = {name: file.read_text("utf-8") for name, file in files.items() if not name.startswith(LOCAL)}
    telling = {name: text for name, text in sources.items() if any(f"{call}(" in text for call in (*TELLING, "say"))}
    assert [f"{name}:{line}" for name, text in telling.items() for line in bare_sentences(text)] == []
