"""The report's page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from wight.batches.experiment import rule_texts
from wight.reports import figures
from wight.reports.changes_section import changes_section
from wight.reports.figures import Topic
from wight.reports.plots import Mark, histogram, intervals, swatch
from wight.reports.sample import Sample
from wight.reports.wording import formatter, table
from wight.types import Findings, ReportedFile, ReportFigure, ReportTopic

_RANKED = {topic.name for topic in (figures.BOTS, *figures.OPENINGS)}


def page(found: Findings, samples: list[Sample]) -> str:
    title = escape(" and ".join(file["label"] for file in found["files"]))
    style = files("wight.reports").joinpath("style.css").read_text(encoding="utf-8")
    body = "\n".join(_sections(found, samples))
    text = (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>1860: {title}</title><style>{style}</style></head>\n"
        f"<body><main><h1>1860: {title}</h1>\n{body}\n</main></body></html>\n"
    )
    return text.encode(errors="replace").decode()


def _sections(found: Findings, samples: list[Sample]) -> Iterator[str]:
    rows: dict[str, list[ReportFigure]] = defaultdict(list)
    for figure in found["figures"]:
        rows[figure["topic"]].append(figure)
    drawn = {name: _plot(topic, rows[name], found) for name, topic in found["topics"].items()}

    def plots(*wanted: Topic) -> str:
        return "".join(drawn.pop(topic.name, "") for topic in wanted)

    def spread(title: str, topic: Topic, name: str) -> str:
        return histogram(title, [sample.numbers[topic][name].values for sample in samples])

    yield _files(found["files"])
    yield (
        "<p>A dot is a rate or a mean over n games, and its line is the 95% interval of that figure by itself. Games "
        "that repeat each other, wholly or in their opening, are worth fewer.</p>"
    )
    if len(samples) > 1:
        yield changes_section(found)
    yield f"<h2>Bots and seats</h2>{plots(figures.BOTS, figures.FAILURES)}"
    yield from (_ratings(found, file) for file in range(len(samples)))
    yield f"{plots(figures.SEATS)}<h2>Openings</h2>"
    if openings := plots(*figures.OPENINGS):
        yield (
            "<p>The bots chose their openings, so a rate shows what went with winning, which need not be its cause. To "
            "learn what an opening is worth, start the games after it, with <code>--from</code>.</p>"
        )
        yield openings
    if figures.ITEMS.name not in found["topics"]:
        yield "<p>To see the win rate of each opening, play the games with <code>--measure auction</code>.</p>"
    if scores := plots(figures.SCORES):
        yield "<h2>Scores</h2>" + scores + spread("The winner's score", figures.SCORES, figures.WINNER)
    if (
        ends := plots(figures.LENGTHS)
        + spread("Commands a game", figures.LENGTHS, figures.COMMANDS)
        + plots(figures.ENDINGS)
    ):
        yield f"<h2>Lengths and endings</h2>{ends}"
    if drawn:
        yield f"<h2>Measures</h2><p>Each is over the games in which it has a value.</p>{''.join(drawn.values())}"


def _files(reported: Sequence[ReportedFile]) -> str:
    rows, notes = [], ""
    for number, file in enumerate(reported):
        counts = (file["finished"], file["errors"], file["distinct_games"], file["distinct_openings"])
        name = f"{swatch(number)}{escape(file['label'])}<small>{escape(_experiment(file))}</small>"
        rows.append([name, *("–" if count is None else f"{count:,}" for count in counts)])
        said = [escape(note) for note in file["notes"]]
        if first := file["first_error"]:
            said.append(f"The first to fail was game {first['index']}: <q>{escape(first['error'])}</q>")
        notes += f'<p class="note">{swatch(number)}{" ".join(said)}</p>' if said else ""
    return table(["File", "Finished", "Failed", "Distinct games", "Distinct openings"], rows) + notes


def _experiment(file: ReportedFile) -> str:
    terms = [f"{file['players']} players: {', '.join(file['bots'])}"]
    if file["seeds"]:
        terms.append(f"seed {', '.join(map(str, file['seeds']))}")
    terms += file["options"] or []
    terms += rule_texts(file["house_rules"] or {})
    if file["start"]:
        terms.append(f"after command {file['start']['at']} of a game")
    return "; ".join(terms)


def _plot(topic: ReportTopic, rows: list[ReportFigure], found: Findings) -> str:
    shown, about = formatter(topic["kind"], [row["value"] for row in rows]), topic["about"]
    if topic["kind"] == "mean" and (fixed := _fixed(rows)):
        about += (
            f"The same in every game: {', '.join(f'{escape(name)} {value:,.8g}' for name, value in fixed.items())}."
        )
        rows = [row for row in rows if row["name"] not in fixed]
    if rows and rows[0]["topic"] in _RANKED:
        # By the low end, so that three lucky games do not head the list, and nor does what has another cause.
        ranks = {
            row["name"]: (bool(row.get("confounded_with")), -(row["interval"] or [0])[0]) for row in reversed(rows)
        }
        rows = sorted(rows, key=lambda row: ranks[row["name"]])
    even = [1 / file["players"] for file in found["files"]]
    if topic["kind"] == "even":
        verdict = "Those that are marked are" if any(row["significant"] for row in rows) else "None is"
        tests = sum("p_value" in figure for figure in found["figures"])
        about += f" {verdict} shown to differ from an even share (dashed), allowing for the page's {tests} such tests."
    marks = [_mark(row, even[row["file"]]) for row in rows]
    dashed = sorted(set(even)) if topic["kind"] == "even" else []
    plot = intervals(marks, shown, topic["kind"] != "mean", dashed, len(even)) if marks else ""
    return _figure(topic["title"], about, plot)


def _fixed(rows: Sequence[ReportFigure]) -> dict[str, float]:
    """The figures that have one value in all games of all files."""
    values: dict[str, set[float | None]] = defaultdict(set)
    for row in rows:
        values[row["name"]].add(None if row["varies"] or row["games"] == 1 else row["value"])
    return {name: value for name, (value, *others) in values.items() if value is not None and not others}


def _mark(row: ReportFigure, even: float) -> Mark:
    remark = ("above even" if row["value"] > even else "below even") if row.get("significant") else ""
    caveat = f"Cannot be told apart from {'; or '.join(others)}." if (others := row.get("confounded_with")) else ""
    count = f"{row['games']:,}"
    if row["effective_games"] < 0.9 * row["games"]:
        count += f", worth {row['effective_games']:,.0f}"
    return Mark(row["name"], row["file"], row["value"], row["interval"], count, remark, caveat)


def _ratings(found: Findings, number: int) -> str:
    file, marks, rows = found["files"][number], [], []
    if "ratings" not in file:
        return ""
    rates = (row for row in found["figures"] if row["topic"] == figures.BOTS.name and row["file"] == number)
    games = {row["name"]: row["games"] for row in rates}
    for rank, (name, rating) in enumerate(file["ratings"].items(), 1):
        marks.append(Mark(name, number, rating["elo"], rating["interval"], f"{games.get(name, 0):,}"))
        meetings = (file["head_to_head"][name].get(other) for other in file["ratings"])
        shares = (
            f"{met['win_rate']:.0%} <small>of {met['games']:,}</small>" if met and met["games"] else ""
            for met in meetings
        )
        rows.append([f"{rank} {escape(name)}", *shares])
    plot = intervals(marks, "{:.0f}".format, False, files=len(found["files"]))
    pairs = table(["How often it did better", *(f"v {rank + 1}" for rank in range(len(rows)))], rows)
    return _figure(f"Elo ratings in {file['label']}", "Their mean is 1500.", plot + pairs)


def _figure(title: str, about: str, plot: str) -> str:
    return f"<figure><figcaption>{escape(title)} <small>{about}</small></figcaption>{plot}</figure>"
