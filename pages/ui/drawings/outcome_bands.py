"""Every email as one mark, in order of a feature and parted at the cut-off; and the ROC curve that this traces."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter, itemgetter

import numpy as np

from core.cutoffs import roc_curve
from core.metrics import Confusion
from core.scales import Scale
from core.spambase import LABELS, emails
from core.steps.mistakes import DENOMINATORS, area, equal_cost_line, roc_position
from pages.ui.drawings.crowd import cells, crowd, run_of
from pages.ui.figure.handles import Track, point_handle
from pages.ui.figure.markup import Lookup, Node, by, div, el, listed, span, strong
from pages.ui.figure.panels import tagged
from pages.ui.figure.plot import Axis, along, curve, line, note, plot, ring, route
from pages.ui.settings import Setting

COLUMNS, GAP = 118, 4
ROWS = (25, 16)  # make the two bands about equally long
SIDES = (
    {"passed": "passed", "false_alarms": "false alarms"},
    {"missed": "missed", "caught": "caught"},
)
SHARE = Scale(0, 1)


def _lit(metric: Setting, outcome: str, css: str = "") -> Lookup:
    return by(metric, get=lambda name: f"{css} {'lit' if outcome in DENOMINATORS[name] else 'unlit'}" if name else css)


def _tally(counts: Lookup, outcome: str, name: str, metric: Setting) -> Node:
    count = counts.map(attrgetter(outcome))
    noun = count.map(lambda number: f" {name.removesuffix('s') if number == 1 else name} ")
    return span(_lit(metric, outcome), strong(count.map("{:,}".format)), noun)


def band(kind: int, cutoff: Setting[float], outcomes: Sequence[Confusion], metric: Setting, cheapest: Lookup) -> Node:
    """The emails with one label: those let through on the left, and those flagged on the right."""
    rows, (left, right) = ROWS[kind], SIDES[kind]
    through = [getattr(counts, left) for counts in outcomes]
    total = through[0] + getattr(outcomes[0], right)
    shape, looks = ("triangle", ("", "pale")) if kind else ("circle", ("pale", ""))
    marks = crowd(
        COLUMNS,
        rows,
        cells(listed(cutoff, [run_of(0, n, rows) for n in through]), shape, kind, _lit(metric, left, looks[0])),
        cells(
            listed(cutoff, [run_of(n, total, rows) for n in through]),
            shape,
            kind,
            _lit(metric, right, looks[1]),
            transform=f"translate({GAP})",
        ),
        alt=f"One mark for each email that is {LABELS[kind]}. The mistakes are solid.",
    )

    def gap_at(count: int) -> float:
        return (count / rows + GAP / 2) / COLUMNS

    track = Track(cutoff, list(map(gap_at, through)))
    pin = span("pin", style={"left": along(cheapest.map(lambda counts: gap_at(getattr(counts, left))))})
    knob = point_handle(f"Cut-off among {LABELS[kind]}", track, 0.5, "↔", hint="" if kind else "Drag")
    counts = [_tally(listed(cutoff, outcomes), side, name, metric) for side, name in SIDES[kind].items()]
    labels = div("band-labels", counts[0], tagged(kind, f"{total:,} {LABELS[kind]} "), counts[1])
    return div("email-band", labels, div("plot", div("plot-area", marks, pin, knob)))


@cache
def _roc_paths(feature: str) -> tuple[str, str]:
    across, up = roc_curve(emails().column(feature), emails().is_spam)
    across, up = np.unique(np.rint(np.array([across, up]) * 300) / 300, axis=1)  # finer steps would not show
    return route(across, up), route(across, up, floor=0)


def _position(counts: Lookup) -> tuple[Lookup, Lookup]:
    spot = counts.map(roc_position)
    return spot.map(itemgetter(0)), spot.map(itemgetter(1))


def roc_plot(feature: str, now: Lookup, cheapest: Lookup, price: Setting[int]) -> Node:
    """`now` holds the outcomes at the cut-off, and `cheapest` the best outcomes at each price."""
    path, beneath = _roc_paths(feature)
    (x, y), (best_x, best_y) = _position(now), _position(cheapest)
    tangents = [route(*equal_cost_line(*pair)) for pair in zip(cheapest.values, price.stops, strict=True)]
    traced = el("svg", curve(beneath, "wash accent"), curve(path, "stroke accent"), css="layer")
    return plot(
        Axis(SHARE, "good email blocked", (0, 0.5, 1), "{:.0%}".format),
        Axis(SHARE, "ROC curve: spam caught", (0, 0.5, 1), "{:.0%}".format),
        line(0, 0, 1, 1, "stroke dashed faint"),
        curve(listed(price, tangents), "stroke thin kind-2"),
        ring(best_x, best_y, "cheapest kind-2"),
        ring(x, y, "dot accent"),
        name="ROC curve",
        alt="Catching more spam means blocking more good email. A better feature bows nearer to the top left corner.",
        height=204,
        under=div(
            "layer",
            el("svg", curve(beneath, "wash faint"), curve(path, "stroke thin faint"), css="layer"),
            div("layer traced", traced, style={"--x": along(x)}),
        ),
        over=[note(0.97, 0.1, "area ", strong(f"{area(feature):.3f}"), css="end")],
    )
