"""One feature's two density curves, back to back, with a cut-off through them; and its accuracy at every cut-off."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from numpy.typing import ArrayLike

from core.cutoffs import outcomes_at
from core.feature_axis import amount, feature_scale, round_ticks
from core.metrics import Confusion, baseline
from core.scales import Scale
from core.spambase import emails, readable_name
from core.steps.cutoff import CURVE_POINTS, best, curves, outcome
from pages.ui.drawings.zones import zones
from pages.ui.figure.handles import Track, line_handle
from pages.ui.figure.markup import Node, by, listed, strong
from pages.ui.figure.panels import tagged
from pages.ui.figure.plot import Axis, box, curve, line, note, plot, ring, route
from pages.ui.settings import Setting

GUTTER = 0.12  # of the width, left of zero, for the emails that lack the feature altogether
TALLEST_BAR = 0.4
ACCURACY = Axis(Scale(0.17, 0.87), "accuracy at every cut-off", (0.3, 0.5, 0.7), "{:.0%}".format)


class Mirrored(Scale):
    """Rises from the middle of a plot, and falls from it for negative values."""

    def place(self, values: ArrayLike) -> np.ndarray:
        return (1 + np.sign(values) * super().place(np.abs(values))) / 2


@cache
def across(feature: str) -> Axis:
    scale = feature_scale(feature)
    widened = Scale(float(scale.value_at(-GUTTER / (1 - GUTTER))), scale.high, scale.stretch)
    return Axis(widened, readable_name(feature), round_ticks(scale, 0.13), partial(amount, feature))


def positions(feature: str, cutoffs: Sequence[float]) -> np.ndarray:
    return np.where(np.less(cutoffs, 0), 0, across(feature).scale.place(np.maximum(cutoffs, 0))).clip(0, 1)


@cache
def _shapes(feature: str) -> tuple[Axis, list[Node], list[Node], list[Node]]:
    """The upright axis, the fills, the outlines and the notes."""
    found = curves(feature)
    up = Mirrored(0, found.heights.high, found.heights.stretch)
    along = np.linspace(GUTTER, 1, CURVE_POINTS)
    fills, outlines, notes = [], [line(0, 0.5, 1, 0.5, "stroke thin faint")], []
    for kind, side in enumerate((1, -1)):
        rest, whole = (up.place(side * heights[kind]) for heights in (found.without_zeros, found.whole))
        fills.append(curve(route(along, rest, floor=0.5), f"solid kind-{kind}"))
        outlines.append(curve(route(along, whole), f"stroke slim kind-{kind}"))
        if found.zeros[kind].part:
            end = 0.5 + side * TALLEST_BAR * found.zeros[kind].value
            fills.append(box(0.025, min(0.5, end), GUTTER - 0.025, max(0.5, end), f"solid kind-{kind}"))
            count = strong(f"{found.zeros[kind].part:,}")
            notes.append(note(GUTTER / 2, end, count, css="below" if kind else "above"))
    if found.zeros[0].part:
        notes.append(note(GUTTER - 0.022, 0, "none", css="end below gutter"))
    ticks = [side * tick for tick in round_ticks(found.heights, 0.24) for side in (1, -1) if tick or side > 0]
    return (
        Axis(up, "density: how crowded each value is (stretched)", ticks, lambda tick: f"{abs(tick):g}"),
        fills,
        outlines,
        notes,
    )


def density_plot(feature: str, cutoff: Setting[float], above: bool) -> Node:
    up, fills, outlines, notes = _shapes(feature)
    track = Track(cutoff, positions(feature, cutoff.stops))
    names = [note(1, 0.93 - 0.86 * kind, tagged(kind), css="end class-name") for kind in (0, 1)]
    hint = "Drag the line" if positions(feature, [cutoff.value])[0] < 0.6 else ""  # further right it would not fit
    handle = line_handle("Cut-off line", track, by(cutoff, get=partial(amount, feature)), hint=hint)
    return plot(
        across(feature),
        up,
        *outlines,
        name="Density curves",
        alt="Not spam rises from the middle and spam hangs below it. What is on the wrong side of the line is solid.",
        height=280,
        under=zones([track.position], *fills, spam_first=not above),
        over=[*notes, *names, handle],
        data_tag_above=True,
    )


@cache
def _accuracy_curves(feature: str) -> dict[bool, str]:
    """For each direction."""
    axis = across(feature)
    along = np.linspace(GUTTER, 1, CURVE_POINTS)
    outcomes = outcomes_at(
        emails().column(feature), emails().is_spam, np.r_[-1, -1, axis.scale.value_at(along).clip(0)]
    )
    scores = np.array([counts.accuracy.value for counts in outcomes])
    steps = np.r_[0, GUTTER, along]
    return {above: route(steps, ACCURACY.scale.place(scores if above else 1 - scores)) for above in (True, False)}


def accuracy_plot(feature: str, cutoff: Setting[float], above: bool, outcomes: Sequence[Confusion]) -> Node:
    place, winner = ACCURACY.scale.place, best(feature)
    floor = float(place(baseline(emails().is_spam).value))
    now = listed(cutoff, positions(feature, cutoff.stops))
    peak = positions(feature, [winner.value])[0], float(place(outcome(feature, winner).accuracy.value))
    return plot(
        Axis(across(feature).scale, "", ()),
        ACCURACY,
        line(0, floor, 1, floor, "stroke dashed faint"),
        curve(_accuracy_curves(feature)[not above], "stroke thin faint turned"),
        curve(_accuracy_curves(feature)[above], "stroke accent"),
        ring(*peak),
        ring(now, listed(cutoff, place([counts.accuracy.value for counts in outcomes])), "dot accent"),
        name="Accuracy at every cut-off",
        alt="The ring marks the highest accuracy. The faint line is the rule turned round.",
        height=72,
        over=[note(1, floor, "baseline", css="end above")],
    )
