"""What differs between the first file and each of the others."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from wight.reports.figures import Topic
from wight.reports.inference import LEVEL, Estimate, beyond_chance, change, estimate
from wight.reports.plots import swatch
from wight.reports.sample import Sample, Series
from wight.reports.wording import formatter, table


class Change(NamedTuple):
    topic: Topic
    name: str
    file: int
    before: float
    after: float
    difference: Estimate
    p_value: float
    is_real: bool = False


def changes(topics: dict[Topic, dict[str, list[Series]]]) -> list[Change]:
    """A figure that never varies, or is the same in both files game by game, is not a comparison."""
    found = []
    for topic, figures in topics.items():
        is_rate = topic.kind != "mean"
        for name, (before, *others) in figures.items():
            for file, after in enumerate(others, 1):
                if min(len(before), len(after)) > 1 and _differ(before, after):
                    means = estimate(before, is_rate).value, estimate(after, is_rate).value
                    found.append(Change(topic, name, file, *means, *change(before, after, is_rate)))
    real = beyond_chance({number: each.p_value for number, each in enumerate(found)})
    return [each._replace(is_real=number in real) for number, each in enumerate(found)]


def _differ(before: Series, after: Series) -> bool:
    return len({*before.values, *after.values}) > 1 and list(before) != list(after)


def changes_section(found: Sequence[Change], samples: Sequence[Sample]) -> str:
    real, others = [each for each in found if each.is_real], [each for each in found if not each.is_real]
    text = f"<h2>What changed from {escape(samples[0].label)}</h2>"
    if not found:
        return f"{text}<p>Nothing: the games are the same, or too few to compare.</p>"
    text += (
        f"<p><b>{len(real) or 'None'} of {len(found):,} comparisons {'is' if len(real) < 2 else 'are'} more than "
        f"chance.</b> Of that many, about {LEVEL * len(found):.1f} would have p below {LEVEL} by luck alone, so the "
        "verdicts allow for their number, by Holm's method. Games with the same index are compared as pairs.</p>"
    )
    if real:
        text += _table(real)
    if others:
        text += (
            f"<details{' open' * (not real)}><summary>{len(others):,} that may be chance</summary>"
            f"<p>These may have changed too, by as much as their intervals allow.</p>{_table(others)}</details>"
        )
    return text


def _table(found: Sequence[Change]) -> str:
    rows = []
    for topic, name, file, before, after, difference, p_value, _ in found:
        shown = formatter(topic, [before, after])
        signed = formatter(topic, [before, after], is_difference=True)
        rows.append(
            [
                f"{escape(topic.title)}: <b>{escape(name)}</b>",
                swatch(0) + shown(before),
                swatch(file) + shown(after),
                f"<b>{signed(difference.value)}</b>{' points' * (topic.kind != 'mean')}",
                f"{signed(difference.low)} to {signed(difference.high)}",
                "&lt; 0.0001" if p_value < 0.0001 else f"{p_value:.2g}",
            ]
        )
    return table(["Figure", "Before", "After", "Change", "95% interval", "p"], rows)
