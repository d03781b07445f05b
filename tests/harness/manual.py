"""The operator's page, whose examples the tests run."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
OPERATING = (DOCS / "operating.md").read_text()


def shell_example(first_word):
    [example] = re.findall(rf"(?s)```sh\n({first_word} .*?)```", OPERATING)
    return example
