"""A line's probabilities from above and from the side, and its loss step by step.

The bands and the sticks are drawn once. The styles slide them into place from the three weights.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, logit

from core.datasets.email_map import course_draw
from core.learn.metrics import Ratio
from core.learn.scales import Scale
from core.steps import logistic_regression as logistic
from core.steps.logistic_regression import RAILS, STEPS, Descent, HandLine
from core.wording import chance
from pages.ui.figure import Scene
from pages.ui.figure.handles import Track, point_handle
from pages.ui.figure.long_numbers import LongNumbers
from pages.ui.figure.markup import Child, Node, NumberTable, by, div, el, listed, mapped, span, strong
from pages.ui.figure.plot import Axis, along, curve, line, marks, note, plot, ring, route
from pages.ui.runtime.settings import Setting
from pages.ui.shared.email_map import email_map, email_tips

BAND_EDGES = (0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95)
DEPTHS = (0.34, 0.25, 0.16, 0.06, 0.06, 0.16, 0.25, 0.34)
SCORE = Axis(
    Scale(-5, 5),
    "score",
    (-4, -2, 0, 2, 4),
    lambda score: f"{score:g}".replace("-", "−"),
)
CHANCE = Axis(Scale(-0.06, 1.06), "probability of spam", (0, 0.5, 1), "{:.0%}".format)
LOSS = Axis(Scale(0.42, 3, stretch=1000), "loss", (0.5, 1, 2))
STEP = Axis(Scale(0, STEPS[-1], stretch=0.4), "steps", (0, 5, 20, 50, STEPS[-1]))


class HandTables(NamedTuple):
    """For every line that can be placed by hand."""

    losses: LongNumbers
    heights: NumberTable  # of each loss on the chart, in hundredths
    right: NumberTable
    sizes: list[LongNumbers]  # of each weight, then of the worked email's score
    negative: list[NumberTable]


@dataclass(frozen=True)
class ShownLine:
    """The line on show: the learner's own at step 0, and gradient descent's after that."""

    lower: Setting[float]
    upper: Setting[float]
    steepness: Setting[int]
    rate: Setting[float]
    step: Setting[int]
    may_descend: bool

    @property
    def start(self) -> HandLine:
        return HandLine(self.lower.value, self.upper.value, self.steepness.value)

    @property
    def by_hand(self) -> tuple[Setting, ...]:
        return self.lower, self.upper, self.steepness

    @property
    def descending(self) -> Any:
        return by(self.step, get=bool)

    def either(self, own: Any, later: Callable[[Descent, int], Any]) -> Any:
        if not self.may_descend:
            return own
        descents = logistic.descents(self.start).values()
        return by(
            self.step, get=lambda step: listed(self.rate, [later(one, step) for one in descents]) if step else own
        )

    def loss(self) -> Any:
        return self.either(_hand_tables().losses.at(*self.by_hand), lambda descent, step: f"{descent.losses[step]:.3f}")

    def right(self) -> Any:
        size = len(course_draw().training)
        own = by(_hand_tables().right.at(self.lower, self.upper), get=lambda count: Ratio(count, size))
        return self.either(own, lambda descent, step: Ratio(int(descent.right[step]), size))

    def formula(self, worked: bool) -> Node:
        """The weighted sum, with the weights of the line on show. If `worked`, one email is put through it too."""

        numbers = cache(lambda descent: _with_score(descent.weights).tolist())

        def number(index: int, plus: str) -> Node:
            sign = by(_hand_tables().negative[index].at(*self.by_hand), get=(plus, "− ").__getitem__)
            own = span("", sign, _hand_tables().sizes[index].at(*self.by_hand))
            return self.either(own, lambda one, step: logistic.term(numbers(one)[step][index]).replace("+ ", plus))

        def total(across: str, up: str) -> tuple[Child, ...]:
            return strong(number(0, "")), f" × {across} ", strong(number(1, "+ ")), f" × {up} ", number(2, "+ ")

        places = (f"{place:.2f}" for place in logistic.worked_email())
        example = div("", "ringed: ", *total(*places), " = ", number(3, "")) if worked else None
        return div("weighted-sum", "score = ", *total("across", "up"), example)

    def style(self) -> dict[str, Any]:
        own = {f"--{setting.name}": by(setting, get=float) for setting in self.by_hand}
        return own | {"--low-rail": RAILS[0], "--high-rail": RAILS[1]} | dict(map(self._weight, range(3)))

    def _weight(self, index: int) -> tuple[str, Any]:
        name = ("across", "up", "offset")[index]
        return f"--{name}", self.either(f"var(--own-{name})", lambda one, step: round(one.weights[step, index], 3))


def _with_score(weights: np.ndarray) -> np.ndarray:
    return np.concatenate([weights, logistic.worked_score(weights)[..., None]], axis=-1)


def _worked_email() -> tuple[list[Node], list[Node]]:
    """A ring and its guides to the edges, then the notes that measure them from 0 to 1."""
    x, y = logistic.worked_email().tolist()
    guides = [line(0, y, x, y, "stroke thin dashed"), line(x, 0, x, y, "stroke thin dashed"), ring(x, y)]
    return guides, [
        note(0, 0, strong("0"), css="start above"),
        note(1, 0, strong("1"), css="end above"),
        note(0, 1, strong("1"), css="start below"),
        note(x, 0, strong(f"across {x:.2f}"), css="above"),
        note(0, y, strong(f"up {y:.2f}"), css="start above"),
    ]


def from_above(shown: ShownLine, scene: Scene) -> Node:
    training = course_draw().training
    weights = logistic.descents(shown.start)[shown.rate.value].weights[shown.step.value]
    described = zip(email_tips(training), logistic.chances(weights), logistic.costs(weights), strict=True)
    tips = [f"{email}\nProbability of spam {chance(spam)}, cost {cost:.2f}" for email, spam, cost in described]
    best = dict(zip(("--across", "--up", "--offset"), logistic.best_weights().round(3), strict=True))
    field = el(
        "svg",
        el("g", *_bands(), css="scored" if scene.has("curve") else "scored flat"),
        el(
            "g",
            _upright(0, "stroke dashed accent", reach=15),  # dashes are costly, even off the map
            css="scored",
            style=best,
            hidden=by(shown.step, get=lambda n: not n),
        ),
        css="layer cropped",
        viewBox="0 0 100 100",
        aria_hidden="true",
    )
    handles = (
        scene.pointing("knobs", point_handle(f"{name} end of the line", Track(setting, setting.stops), rail, hint=hint))
        for name, setting, rail, hint in (
            ("Lower", shown.lower, RAILS[0], ""),
            ("Upper", shown.upper, RAILS[1], "Drag me"),
        )
    )
    guides, measures = _worked_email() if scene.has("worked") and not scene.everything else ([], [])
    return email_map(
        el("g", *(line(0, rail, 1, rail, "stroke rail accent") for rail in RAILS), hidden=shown.descending),
        marks(training.positions, training.is_spam, tips=tips if scene.has("loss") else None),
        *guides,
        under=field,
        over=[*measures, *(listed(shown.step, [handle, *[None] * (len(STEPS) - 1)]) for handle in handles)],
        alt="A straight boundary at 50%. The probability of spam rises on one side of it and falls on the other.",
        room=384 if scene.has("curve") else 270 if guides else 226,
    )


@cache
def colour_key() -> Node:
    """The probability at which each band of the map gives way to the next."""
    steps = (el("rect", x=index, width=1, height=1, **_shade(index)) for index in range(len(DEPTHS)))
    edges = (span("", f"{100 * edge:g}") for edge in BAND_EDGES)
    ramp = el("svg", *steps, viewBox=f"0 0 {len(DEPTHS)} 1", preserveAspectRatio="none")
    return div("colour-key caption", "Probability of spam, %", ramp, div("", *edges))


@cache
def from_the_side(whole_sticks: bool) -> Node:
    """Each email is a stick from its true label to the probability that it is given, or only a tick on the curve."""
    training = course_draw().training
    scores = np.linspace(-5, 5, 61)
    xs, ys = SCORE.scale.place(scores), CHANCE.scale.place(expit(scores))

    def edge(lift: float) -> list[str]:
        return [f"{100 * x:.1f}% {100 * (1 - y - lift):.1f}%" for x, y in zip(xs, ys, strict=True)]

    def sticks(kind: int, side: str) -> Node:
        spots = training.positions[training.is_spam == kind].round(3).tolist()
        lines = (el("line", y2="100%", style={"--at-x": x, "--at-y": y}) for x, y in spots)
        far = [f"101% {side}", f"-1% {side}"] if whole_sticks else edge(0.1 if kind else -0.1)[::-1]
        outline = f"polygon({','.join(edge(0) + far)})"
        return el("svg", *lines, css=f"layer sticks kind-{kind}", style={"clip-path": outline}, aria_hidden="true")

    bands = el("svg", *_bands(), css="layer cropped", viewBox="-5 0 10 1", preserveAspectRatio="none")
    return plot(
        SCORE,
        CHANCE,
        curve(route(xs, ys)),
        under=el("div", bands, sticks(1, "0"), sticks(0, "100%")),
        name="The line from the side",
        alt="An S-shaped curve turns a score into a probability. A long stick is an email whose label was a surprise.",
        height=124,
    )


def loss_chart(shown: ShownLine, every_rate: bool) -> Node:
    across = STEP.scale.place(range(STEPS[-1] + 1))
    heights = {rate: _height(descent.losses) for rate, descent in logistic.descents(shown.start).items()}
    by_descent = dict(zip(logistic.descents(shown.start).values(), heights.values(), strict=True))
    curves = (
        curve(route(across, ys), by(shown.rate, get=lambda chosen, rate=rate: _curve_style(chosen == rate)))
        for rate, ys in heights.items()
        if every_rate or rate == shown.rate.value
    )
    reached = listed(shown.step, across[list(STEPS)])
    own = by(_hand_tables().heights.at(*shown.by_hand), get=lambda level: level / 100)
    floor = float(_height(logistic.loss(logistic.best_weights())))
    so_far = mapped(along(reached), "inset(-2px calc(100% - {}) -2px 0)".format)
    return plot(
        STEP,
        LOSS,
        line(0, floor, 1, floor, "stroke dashed accent"),
        ring(reached, shown.either(own, lambda one, step: float(by_descent[one][step])), "dot"),
        under=el("svg", *curves, css="layer descents", style={"clip-path": so_far}, aria_hidden="true"),
        over=[note(0.55, 0.8, "Press Play to go downhill", hidden=shown.descending)],
        name="Loss at each step",
        alt=f"The loss at each step of the descent: {logistic.descents(shown.start)[shown.rate.value].outcome}.",
        height=124,
    )


def _curve_style(chosen: bool) -> str:
    return "stroke descent" if chosen else "stroke thin faint other-descent"


def _height(losses: Any) -> np.ndarray:
    return LOSS.scale.place(losses).clip(0, 1)


@cache
def _hand_tables() -> HandTables:
    losses, right = logistic.hand_results()
    weights = np.moveaxis(_with_score(logistic.hand_weights()), -1, 0).round(2)
    return HandTables(
        LongNumbers(losses, decimals=3),
        NumberTable(np.rint(100 * _height(losses))),
        NumberTable(right),
        [LongNumbers(abs(weight), decimals=2) for weight in weights],
        [NumberTable(weight < 0) for weight in weights],
    )


@cache
def _bands() -> tuple[Node, ...]:
    """Upright bands of probability, with the score as x."""
    edges = [-300, *logit(BAND_EDGES).round(3), 300]
    bands = (
        el("path", d=f"M{left} -300H{right}V300H{left}Z", **_shade(index))
        for index, (left, right) in enumerate(pairwise(edges))
    )
    return (*bands, *(_upright(edge, "stroke thin contour kind-1") for edge in edges[5:-1]), _upright(0, "stroke even"))


def _shade(band: int) -> dict[str, Any]:
    return {"css": f"band kind-{2 * band // len(DEPTHS)}", "fill_opacity": DEPTHS[band]}


def _upright(score: float, css: str, reach: int = 300) -> Node:
    return el("path", d=f"M{score} -{reach}V{reach}", css=css)
