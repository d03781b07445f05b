"""The report's page."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from wight.reports import figures
from wight.reports.changes import changes, changes_section
from wight.reports.figures import Topic
from wight.reports.inference import Estimate, against_even, beyond_chance, estimate
from wight.reports.plots import Mark, histogram, intervals, swatch
from wight.reports.sample import Sample, Series, by_topic
from wight.reports.wording import formatter, table

Figures = dict[str, list[Series]]

OPENINGS = (figures.FIRST_PICKS, figures.ITEMS, figures.FOUNDERS)
USUAL = (figures.BOTS, figures.SEATS, *OPENINGS, figures.SCORES, figures.LENGTHS, figures.ENDINGS)


def page(samples: list[Sample]) -> str:
    title = escape(" and ".join(sample.label for sample in samples))
    style = files("wight.reports").joinpath("style.css").read_text(encoding="utf-8")
    body = "\n".join(_sections(samples))
    text = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>1860: {title}</title><style>{style}</style></head>\n"
        f"<body><main><h1>1860: {title}</h1>\n{body}\n</main></body></html>\n"
    )
    return text.encode(errors="replace").decode()


def _sections(samples: list[Sample]) -> Iterator[str]:
    found = by_topic(samples)
    topics = {topic: found[topic] for topic in (*USUAL, *found) if topic in found}
    sizes = [sample.table_size for sample in samples]

    def plots(*wanted: Topic) -> str:
        return "".join(_plot(topic, topics[topic], sizes) for topic in wanted if topic in topics)

    yield _files(samples)
    yield "<p>A dot is a rate or a mean over n games, and its line is the 95% interval of that figure by itself.</p>"
    if len(samples) > 1:
        yield changes_section(changes(topics), samples)
    yield f"<h2>Bots and seats</h2>{plots(figures.BOTS)}"
    yield from (_ratings(sample, file, len(samples)) for file, sample in enumerate(samples))
    yield f"{plots(figures.SEATS)}<h2>Openings</h2>"
    if openings := plots(*OPENINGS):
        yield "<p>The bots chose their openings. If a strong bot favours one, it wins often whatever its merit.</p>"
        yield openings
    if figures.ITEMS not in topics:
        yield "<p>To see the win rate of each opening, play the games with <code>--measure auction</code>.</p>"
    yield f"<h2>Scores</h2>{plots(figures.SCORES)}"
    yield histogram("The winner's score", [each.values for each in topics[figures.SCORES][figures.WINNER]])
    yield f"<h2>Lengths and endings</h2>{plots(figures.LENGTHS)}"
    yield histogram("Commands a game", [each.values for each in topics[figures.LENGTHS][figures.COMMANDS]])
    yield plots(figures.ENDINGS)
    if measures := plots(*(topic for topic in topics if topic not in USUAL)):
        yield f"<h2>Measures</h2><p>Each is over the games in which it has a value.</p>{measures}"


def _files(samples: list[Sample]) -> str:
    rows, notes = [], ""
    for file, sample in enumerate(samples):
        label, failed = escape(sample.label), sample.failures.total()
        rows.append([swatch(file) + label, str(sample.table_size or "Mixed"), f"{len(sample.tables):,}", f"{failed:,}"])
        for why, _ in sample.failures.most_common(1):
            notes += f"<p>Failed games are left out, which may bias the rest. In {label}: <q>{escape(why)}</q></p>"
    return table(["File", "Players", "Finished games", "Failed"], rows) + notes


def _plot(topic: Topic, named: Figures, sizes: list[int | None]) -> str:
    is_rate = topic.kind != "mean"
    series = {(name, file): each for name, by_file in named.items() for file, each in enumerate(by_file) if each}
    estimates = {key: estimate(each, is_rate) for key, each in series.items()}
    even = {file: 1 / size for file, size in enumerate(sizes) if size and topic.kind == "even"}
    tested = {key: against_even(each, even[key[1]]) for key, each in series.items() if key[1] in even}
    real, about, marks = beyond_chance(tested), topic.about, []
    for (name, file), found in estimates.items():
        remark = ("above even" if found.value > even[file] else "below even") if (name, file) in real else ""
        marks.append(Mark(name, file, found, len(series[name, file]), remark))
    if topic in (figures.BOTS, *OPENINGS):
        # By the low end, so that three lucky games do not head the list.
        best = {mark.name: mark.estimate.low for mark in reversed(marks)}
        marks.sort(key=lambda mark: -best[mark.name])
    if tested:
        verdict = "Those that are marked differ" if real else "None differs"
        about += f" {verdict} from an even share (dashed) by more than chance, allowing for {len(tested)} comparisons."
    shown = formatter(topic, [each.value for each in estimates.values()])
    return _figure(topic.title, about, intervals(marks, shown, is_rate, sorted(set(even.values())), len(sizes)))


def _ratings(sample: Sample, file: int, count: int) -> str:
    if not (standings := sample.standings()):
        return ""
    summary, marks, rows = standings.as_dict(), [], []
    for rank, (name, rating) in enumerate(summary["ratings"].items(), 1):
        games = len(sample.numbers[figures.BOTS][name])
        marks.append(Mark(name, file, Estimate(rating["elo"], *rating["interval"]), games))
        meetings = (summary["head_to_head"][name].get(other) for other in summary["ratings"])
        shares = (
            f"{met['win_rate']:.0%} <small>of {met['games']:,}</small>" if met and met["games"] else ""
            for met in meetings
        )
        rows.append([f"{rank} {escape(name)}", *shares])
    plot = intervals(marks, "{:.0f}".format, False, files=count)
    pairs = table(["How often it scored more", *(f"v {rank + 1}" for rank in range(len(rows)))], rows)
    return _figure(f"Elo ratings in {sample.label}", "Their mean is 1500.", plot + pairs)


def _figure(title: str, about: str, plot: str) -> str:
    return f"<figure><figcaption>{escape(title)} <small>{about}</small></figcaption>{plot}</figure>"
