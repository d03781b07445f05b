"""The operator's page, whose examples the tests run."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
OPERATING = (DOCS / "operating.md").read_text()


def shell_example(first_word):
    [example] = re.findall(rf"(?s)```sh\n({first_word} .*?)```", OPERATING)
    return example


def documented_user(server, *changes):
    """Makes the page's Redis user on a server, with these changes to its rules, and gives its URL."""
    [line] = re.findall(r"(?m)^ACL SETUSER .*", OPERATING)
    server.client.execute_command(*line.split(), *changes)
    return server.url.replace("://", "://wight:PASSWORD@")
