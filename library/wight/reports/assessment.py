"""A report's figures, as JSON data."""

from collections.abc import Iterator
from typing import cast

from wight.batches.cautions import cautions
from wight.inference.comparisons import against, beyond_chance
from wight.reports.changes import Side, change, experiment_differences
from wight.reports.confounds import Confounds
from wight.reports.figures import Topic
from wight.reports.sample import Sample, by_topic
from wight.types import Findings, ReportChange, ReportedFile, ReportFigure, TournamentSummary

Sides = dict[tuple[Topic, str, int], Side]


def findings_of(samples: list[Sample]) -> Findings:
    topics = by_topic(samples)
    sides = {
        (topic, name, file): Side(sample, series, sample.estimate(topic, name, series))
        for topic, named in topics.items()
        for name, by_file in named.items()
        for file, (sample, series) in enumerate(zip(samples, by_file, strict=True))
        if series
    }
    return {
        "files": [_file(sample, samples[0]) for sample in samples],
        "topics": {each.name: {"title": each.title, "kind": each.kind, "about": each.about} for each in topics},
        "figures": list(_figures(sides, samples)),
        "changes": list(_changes(sides)),
    }


def _file(sample: Sample, first: Sample) -> ReportedFile:
    summary, example = sample.summary, sample.example
    file: ReportedFile = {
        "label": sample.label,
        "players": sample.players,
        "bots": sample.bots,
        "revision": example.get("revision"),
        "seeds": sample.seeds or None,
        "options": example.get("options"),
        "house_rules": example.get("house_rules"),
        "start": example.get("start"),
        "games": summary["games"],
        "finished": summary["finished"],
        "errors": summary["errors"],
        "forfeits": summary["forfeits"],
        "first_error": summary["first_error"],
        "distinct_games": summary["distinct_games"],
        "distinct_openings": summary["distinct_openings"],
        "differences": list(experiment_differences(sample, first)),
        "notes": [*cautions(summary), *_notes(sample)],
    }
    if "ratings" in summary:
        standings = cast(TournamentSummary, summary)
        file["ratings"], file["head_to_head"] = standings["ratings"], standings["head_to_head"]
    return file


def _notes(sample: Sample) -> Iterator[str]:
    if sample.is_torn:
        yield "Its last line is cut short, and is left out."
    if not all("seed" in line for line in sample.lines):
        yield "It has older results, which do not say their seed, rules or opening, and so may mix or repeat them."


def _figures(sides: Sides, samples: list[Sample]) -> Iterator[ReportFigure]:
    even = {
        key: against(side.estimate, 1 / side.sample.players) for key, side in sides.items() if key[0].kind == "even"
    }
    uneven, confounds = beyond_chance(even), [Confounds(sample) for sample in samples]
    for key, (_, _, found) in sides.items():
        topic, name, file = key
        interval = found.mean_interval() if topic.kind == "mean" else found.rate_interval()
        figure: ReportFigure = {
            "topic": topic.name,
            "name": name,
            "file": file,
            "value": _rounded(found.mean),
            "interval": [_rounded(limit) for limit in interval] if interval else None,
            "games": found.games,
            "effective_games": round(found.size, 1),
            "varies": found.least < found.most,
        }
        if key in even:
            others = confounds[file].of(topic, name, found, key in uneven)
            figure["p_value"] = _rounded(even[key])
            figure["significant"] = key in uneven and not others
            figure["confounded_with"] = others
        yield figure


def _changes(sides: Sides) -> Iterator[ReportChange]:
    found = {
        (topic, name, file): compared
        for (topic, name, file), after in sides.items()
        if file and (topic, name, 0) in sides and (compared := change(topic, name, sides[topic, name, 0], after))
    }
    real = beyond_chance({key: each.difference.p_value for key, each in found.items()})
    for (topic, name, file), (before, after, (interval, p_value), is_paired) in found.items():
        yield {
            "topic": topic.name,
            "name": name,
            "file": file,
            "before": _rounded(before),
            "after": _rounded(after),
            "difference": _rounded(after - before),
            "interval": [_rounded(limit) for limit in interval],
            "p_value": _rounded(p_value),
            "significant": (topic, name, file) in real,
            "paired": is_paired,
        }


def _rounded(value: float) -> float:
    return float(f"{value:.8g}")
