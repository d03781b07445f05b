"""The manual's pages, whose examples the tests run."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page(name))


def shell_example(first_word):
    [example] = [each for each in examples("operating.md", "sh") if each.startswith(f"{first_word} ")]
    return example


def documented_user(server, *changes):
    """Makes the operator's Redis user on a server, with these changes to its rules, and gives its URL."""
    [line] = re.findall(r"(?m)^ACL SETUSER .*", page("operating.md"))
    server.client.execute_command(*line.split(), *changes)
    return server.url.replace("://", "://wight:PASSWORD@")
