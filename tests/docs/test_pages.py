"""The manual hangs together, stays short, and names only what exists."""

import re
from dataclasses import fields

import pytest

from tests.harness.manual import DOCS, ROOT, page
from wight_service.settings import Settings, variable

MOST_WORDS = 15_000
GUIDES = sorted(DOCS.glob("*.md"))
WRITTEN = [ROOT / "README.md", *sorted(ROOT.glob("[a-z]*/README.md")), *GUIDES, *sorted(DOCS.glob("internals/*.md"))]
PAGES = [*WRITTEN, ROOT / "CHANGELOG.md", *sorted(DOCS.glob("reference/*.md"))]
SOURCES = ("api", "benchmarks", "builder", "cli", "docs", "engine", "examples", "k8s", "library", "schemas", "service")
FILES = [
    file
    for folder in (*SOURCES, "tests", "training", "worker")
    for file in (ROOT / folder).rglob("*")
    if "__pycache__" not in file.parts
]


def named(pattern):
    """What the written pages name in this way."""
    found = {name for file in WRITTEN for name in re.findall(pattern, page(file))}
    assert found
    return found


def anchors(file):
    headings = re.findall(r"(?m)^#+ (.*)", page(file))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_five_guides_stay_short():
    assert len(GUIDES) == 5
    assert sum(len(page(guide).split()) for guide in GUIDES) <= MOST_WORDS


def test_the_readme_lists_every_page():
    paths = [file.relative_to(ROOT) for file in DOCS.rglob("*.md")]
    assert [path for path in paths if f"]({path})" not in page(ROOT / "README.md")] == []


@pytest.mark.parametrize("file", PAGES, ids=lambda file: str(file.relative_to(ROOT)))
def test_every_link_leads_somewhere(file):
    for target, anchor in set(re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page(file))):
        linked = file.parent / target if target else file
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_every_page_that_the_code_names_exists():
    sources = [file for file in FILES if file.suffix in (".py", ".lua", ".js", ".ts", ".yaml", ".html")]
    paths = {path for file in sources for path in re.findall(r"\bdocs/[\w/-]+\.md", page(file))}
    assert "docs/operating.md" in paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_source_file_and_folder_that_a_page_names_exists():
    """A page gives a path from the folder that it is about, so this compares the ends."""
    present = [f"/{file.relative_to(ROOT)}{'/' * file.is_dir()}" for file in (*ROOT.iterdir(), *FILES)]
    the_readers_own = {*named(r"Save\s+this\s+as\s+`(\S+)`"), "policy.py", "old/bot.py", "new/bot.py"}
    paths = named(r"`(\w[\w/.-]*(?:/|\.py|\.lua|\.js|\.css|\.yaml))`") - the_readers_own - {"build/"}
    assert [path for path in paths if not any(each.endswith(f"/{path}") for each in present)] == []


def test_every_make_target_that_a_page_names_exists():
    assert named(r"`make ([a-z-]+)") <= set(re.findall(r"(?m)^([a-z-]+):", page(ROOT / "Makefile")))


def test_every_setting_that_a_page_names_exists():
    settings = {variable(each.name) for each in fields(Settings)}
    assert named(r"WIGHT_[A-Z_]+") - settings == {"WIGHT_API_KEY", "WIGHT_LANGUAGE_FOLDER", "WIGHT_PURE"}


def test_every_flag_that_a_page_names_exists():
    flags = set(re.findall(r"--[a-z-]+", page("reference/flags.md")))
    commands = " ".join(named(r"(?m)(?:`|^)((?:wight |--)[^`\n]*)"))
    assert set(re.findall(r"--[a-z][a-z-]*", commands)) - flags <= {"--from-literal", "--no-cache-dir"}


def test_only_the_changelog_speaks_of_past_releases():
    assert [file.name for file in PAGES if re.search(r"(?i)release\s+\d", page(file))] == ["CHANGELOG.md"]
