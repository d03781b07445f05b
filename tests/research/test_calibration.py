"""Reports about made-up games, whose true figures are known and do not differ between the two files."""

from math import exp
from random import Random

import pytest

from wight.reports.assessment import findings_of
from wight.reports.sample import Sample

pytestmark = pytest.mark.slow

TRUTH = {
    ("bots", "a"): 0.5,
    ("seats", "Seat 0"): 0.5,
    ("scores", "a"): 9000,
    ("lengths", "Commands"): 500 + 100 * exp(0.125),
    ("endings", "bank"): 0.07,
    ("endings", "turn_limit"): 0.005,
    ("measures.rare", "rare"): 0.02,
    ("measures.count", "count"): 0.15,
}


def games(rng, count, seed, copies=lambda: 1, alike=lambda: 1):
    """Each game comes `copies` times, and `alike` games share an opening, which decides half of their luck."""
    index = 0
    while True:
        opening, lead, length = rng.random(), rng.gauss(0, 1), rng.gauss(0, 1)
        for _ in range(alike()):
            margin, ending = round(1000 * (lead + rng.gauss(0, 1))), rng.random()
            line = {
                "bots": rng.choice([["a", "b"], ["b", "a"]]),
                "seed": seed,
                "scores": [9000 + margin, 9000 - margin],
                "reason": "turn_limit" if ending < 0.005 else "bank" if ending < 0.075 else "nationalisation",
                "commands": round(500 + 100 * exp((length + rng.gauss(0, 1)) / 8**0.5)),
                "opening_key": str(opening),
                "final_key": str(rng.random()),
            }
            measures = {"rare": int(rng.random() < 0.02), "count": (rng.random() < 0.05) * rng.randint(1, 5)}
            for _ in range(copies()):
                if index == count:
                    return
                yield line | {"index": index, "measures": measures}
                index += 1


@pytest.mark.parametrize(
    ("sizes", "seeds", "copies", "alike"),
    [
        ((10, 10), (1, 2), [1], [1]),
        ((60, 60), (1, 2), [1], [1]),
        ((60, 60), (1, 1), [1], [1]),
        ((300, 20), (1, 2), [1], [1]),
        ((5, 200), (1, 2), [1], [1]),
        ((120, 120), (1, 1), [10], [1]),
        ((150, 40), (1, 2), [1, 1, 1, 2, 30], [1]),
        ((120, 120), (1, 2), [1], [20]),
        ((120, 120), (1, 1), [1], [1, 1, 2, 5, 30]),
    ],
)
def test_few_reports_declare_a_change_and_intervals_cover_the_truth(sizes, seeds, copies, alike):
    rng, reports, alarms, covered, no_change = Random(0), 100, 0, [], []
    for _ in range(reports):
        files = (
            games(rng, size, seed, lambda: rng.choice(copies), lambda: rng.choice(alike))
            for size, seed in zip(sizes, seeds, strict=True)
        )
        found = findings_of([Sample("", lines) for lines in files])
        alarms += any(change["significant"] for change in found["changes"])
        no_change += [change["interval"][0] <= 0 <= change["interval"][1] for change in found["changes"]]
        for figure in found["figures"]:
            if (truth := TRUTH.get((figure["topic"], figure["name"]))) and figure["interval"]:
                covered.append(figure["interval"][0] <= truth <= figure["interval"][1])
    assert alarms / reports <= 0.06
    assert sum(covered) / len(covered) >= 0.93 and sum(no_change) / len(no_change) >= 0.93
