import re

import pytest

from tests.harness.manual import examples

pytestmark = pytest.mark.browser


def test_the_client_guides_program_runs_and_prints_what_its_comments_say(visit):
    program = "\n".join(examples("building-a-client.md", "js"))
    reader = visit()
    reader.tolerate("422")
    printed = reader.page.evaluate(
        "async () => { const lines = [], console = { log: (...words) => lines.push(words.join(' ')) };\n"
        f"{program}\nreturn lines; }}"
    )
    assert printed == re.findall(r"console\.log.*; // (.*)", program)
    assert len(printed) == program.count("console.log")
