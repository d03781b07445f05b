"""The part of the page that says what changed from the first file."""

from collections.abc import Sequence
from html import escape

from wight.inference.distributions import LEVEL
from wight.reports.plots import swatch
from wight.reports.wording import formatter, table
from wight.types import Findings, ReportChange, ReportedFile


def changes_section(found: Findings) -> str:
    (first, *later), changes = found["files"], found["changes"]
    real, others = ([each for each in changes if each["significant"] == wanted] for wanted in (True, False))
    text = f"<h2>What changed from {escape(first['label'])}</h2>"
    text += "".join(f"<p>{swatch(number)}{escape(_differs(file, first))}</p>" for number, file in enumerate(later, 1))
    if not changes:
        return f"{text}<p>Nothing: the games are the same, or too few to compare.</p>"
    pairs = " Games with the same seed and index are compared as pairs." * any(each["paired"] for each in changes)
    text += (
        f"<p><b>{len(real) or 'None'} of {len(changes):,} comparisons {'is' if len(real) < 2 else 'are'} more than "
        f"chance.</b> Of that many, up to {LEVEL * len(changes):.1f} would have p below {LEVEL} by luck alone, so the "
        f"verdicts allow for their number, by Holm's method.{pairs}</p>"
    )
    if real:
        text += _table(real, found)
    if others:
        text += (
            f"<details{' open' * (not real)}><summary>{len(others):,} that may be chance</summary>"
            f"<p>These may have changed too, by as much as their intervals allow.</p>{_table(others, found)}</details>"
        )
    return text


def _differs(file: ReportedFile, first: ReportedFile) -> str:
    causes = [each for each in file["differences"] if not each.startswith("seed ")]
    said = [f"{file['label']} has {'; '.join(file['differences'])}."] if file["differences"] else []
    if not (file["seeds"] and first["seeds"]):
        said.append("Older results do not say whether the options or the house rules differ.")
    elif not causes:
        said.append("The bots and the rules are the same, so unless a bot's code has changed, only luck differs.")
    if len(causes) > 1:
        said.append("These games cannot tell which of those made a change.")
    return " ".join(said)


def _table(changes: Sequence[ReportChange], found: Findings) -> str:
    rows = []
    for each in changes:
        topic, values = found["topics"][each["topic"]], [each["before"], each["after"]]
        shown, signed = formatter(topic["kind"], values), formatter(topic["kind"], values, is_difference=True)
        rows.append(
            [
                f"{escape(topic['title'])}: <b>{escape(each['name'])}</b>",
                swatch(0) + shown(each["before"]),
                swatch(each["file"]) + shown(each["after"]),
                f"<b>{signed(each['difference'])}</b>{' points' * (topic['kind'] != 'mean')}",
                " to ".join(map(signed, each["interval"])),
                "&lt; 0.0001" if each["p_value"] < 0.0001 else f"{each['p_value']:.2g}",
            ]
        )
    return table(["Figure", "Before", "After", "Change", "95% interval", "p"], rows)
