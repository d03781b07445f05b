"""Plots as HTML and SVG. They take their colours from the page's style, and so suit light and dark."""

from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from math import ceil, floor, log10
from typing import NamedTuple

COLOURS = 6
BINS = 30

Format = Callable[[float], str]


class Mark(NamedTuple):
    """One row of a plot of intervals. `file` is the number of its file."""

    name: str
    file: int
    value: float
    interval: Sequence[float] | None
    games: str
    remark: str = ""
    caveat: str = ""


class Axis:
    """From one round number to another, with a few between."""

    def __init__(self, low: float, high: float) -> None:
        least_step = max((high - low) / 5, abs(high) / 1e6, 1e-9) if high > low else max(abs(high) / 5, 1)
        power = 10.0 ** floor(log10(least_step))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= least_step * 0.999)
        first = floor(low / step)
        self.ticks = [step * number for number in range(first, max(first + 1, ceil(high / step)) + 1)]

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def at(self, value: float) -> str:
        return f"{self.share(value):.2%}"

    def grid(self) -> str:
        return "".join(self.upright(tick, "grid") for tick in self.ticks)

    def upright(self, value: float, kind: str) -> str:
        return f'<line class="{kind}" x1="{self.at(value)}" x2="{self.at(value)}" y2="100%"/>'

    def labels(self, is_rate: bool) -> str:
        texts = (f"{tick:.0%}" if is_rate else f"{tick:,.8g}" for tick in self.ticks)
        labels = (f'<text x="{self.at(at)}" y="14">{text}</text>' for at, text in zip(self.ticks, texts, strict=True))
        return f'<svg class="axis" aria-hidden="true">{"".join(labels)}</svg>'


def colour(file: int) -> str:
    return f"file{file % COLOURS}"


def swatch(file: int) -> str:
    """The file's number, so that colour is not the only clue."""
    return f'<span class="swatch {colour(file)}">{file + 1}</span>'


def intervals(marks: Sequence[Mark], shown: Format, is_rate: bool, even: Sequence[float] = (), files: int = 1) -> str:
    """A dot and its interval in each row, with the same in figures. `even` has values to mark by a dashed line."""
    ends = [end for mark in marks for end in mark.interval or [mark.value]]
    axis = Axis(0, 1) if is_rate else Axis(min(ends), max(ends))
    background, rows = axis.grid() + "".join(axis.upright(value, "even") for value in even), []
    for number, (name, file, value, limits, games, remark, caveat) in enumerate(marks):
        low, high = limits or (value, value)
        is_first = not number or marks[number - 1].name != name
        reach = f'<line class="reach" x1="{axis.at(low)}" x2="{axis.at(high)}" y1="50%" y2="50%"/>'
        dot = f'<circle cx="{axis.at(value)}" cy="50%" r="4.5"/>'
        interval = f"{shown(low)} to {shown(high)}, " if low < high else ""
        rows.append(
            f'<div class="row{" first" * is_first}"><span>{escape(name) * is_first}</span>'
            f'<svg class="{colour(file)}{" unsure" * bool(caveat)}" aria-hidden="true">{background}{reach}{dot}</svg>'
            f"<span>{swatch(file) * (files > 1)}<b>{shown(value)}</b> <small>{interval}n&nbsp;=&nbsp;{games}</small>"
            f"{f' <mark>{remark}</mark>' if remark else ''}</span>"
            + (f'<small class="caveat">{escape(caveat)}</small></div>' if caveat else "</div>")
        )
    return f'{"".join(rows)}<div class="row"><span></span>{axis.labels(is_rate)}</div>'


def histogram(title: str, samples: Sequence[Sequence[float]]) -> str:
    """The outline of each file's distribution, as shares of its games."""
    if not all(samples):
        return ""
    axis = Axis(min(map(min, samples)), max(map(max, samples)))
    bins = max(5, min(BINS, round(1.5 * min(map(len, samples)) ** 0.5)))
    counts = [Counter(min(bins - 1, int(axis.share(value) * bins)) for value in values) for values in samples]
    tallest = max(max(count.values()) / count.total() for count in counts)
    outlines = ""
    for file, count in enumerate(counts):
        steps = "".join(f"V{100 - 96 * count[each] / count.total() / tallest:.1f}h1" for each in range(bins))
        outlines += f'<path class="{colour(file)}" d="M0 100{steps}V100"/>'
    key = "".join(map(swatch, range(len(samples)))) if len(samples) > 1 else ""
    return (
        f"<figure><figcaption>{title} <small>{key}The tallest bar is {tallest:.0%} of games.</small></figcaption>"
        f'<svg class="histogram" role="img" aria-label="{title}">{axis.grid()}'
        f'<svg viewBox="0 0 {bins} 100" preserveAspectRatio="none">{outlines}</svg></svg>{axis.labels(False)}</figure>'
    )
