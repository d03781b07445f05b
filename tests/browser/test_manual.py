import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.browser
PAGE = Path(__file__).parents[2] / "docs" / "frontend.md"


def test_the_frontend_pages_program_runs_and_prints_what_its_comments_say(visit):
    program = "\n".join(re.findall(r"```js\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))
    reader = visit()
    reader.tolerate("422")
    printed = reader.page.evaluate(
        "async () => { const lines = [], console = { log: (...words) => lines.push(words.join(' ')) };\n"
        f"{program}\nreturn lines; }}"
    )
    assert printed == re.findall(r"console\.log.*; // (.*)", program)
    assert len(printed) == program.count("console.log")
