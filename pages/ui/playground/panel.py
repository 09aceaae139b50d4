"""One of the playground's two panels: a model's settings, its map and its scores."""

from base64 import b64encode
from typing import Any

import numpy as np

from core.learn.metrics import Ratio, percent
from core.learn.models import MODELS
from core.playground.maps import ALWAYS_ASKED
from core.playground.points import Points
from core.playground.script import file_name, script
from core.playground.trial import ScoredFit, held_out_baseline, lead_in_words, obstacle
from pages.ui.figure.markup import Child, Node, NumberTable, div, el, span
from pages.ui.figure.panels import caption, confusion_table, detail, headline, key, legend, readout, score, tagged
from pages.ui.figure.plot import Axis, note, plot, rings, stamps
from pages.ui.figure.regions import shaded_regions, shaded_table
from pages.ui.playground.data import Data
from pages.ui.shared.fitting import ModelPicker


def outcome(trials: list[ScoredFit | None]) -> Node:
    left, right = trials
    lead, reading = (
        lead_in_words(left, right)
        if left and right
        else ("Nothing to compare yet", "Both models must be able to learn first.")
    )
    return readout(headline(lead), detail(reading))


def points_legend(points: Points) -> Node:
    kinds = (tagged(kind, name) for kind, name in enumerate(points.classes))
    return legend(*kinds, key("hollow", "held out"), key("ring", "held-out mistake"), "Deeper colour: a higher score")


def panel(letter: str, picker: ModelPicker, data: Data, trial: ScoredFit | None) -> Node:
    points, choice = data.points, picker.choice
    across, up = (Axis(one.scale, one.name, one.ticks, one.shown) for one in points.features)
    stuck = f"It ran out of steps before it settled. Try {choice.easier}." if trial and trial.gave_up else ""
    trouble = obstacle(points, choice) or stuck
    return div(
        "model-panel",
        div(
            "panel-head",
            span("panel-letter", letter, aria_hidden="true"),
            picker.menu(f"Model {letter}"),
            _download(picker, trial),
        ),
        div("controls", *picker.controls() or [caption("It has no settings.")]),
        plot(
            across,
            up,
            stamps(points.positions, points.kinds, points.held_out),
            rings(points.positions[points.held_out & ~trial.right]) if trial else None,
            data.awaited,
            name=f"Map {letter}",
            alt=f"{choice.name} gets {trial.held_out.counts} held-out points right." if trial else trouble,
            room=0,
            under=shaded_regions(shaded_table(trial.map_kinds, trial.map_strengths).at()) if trial else None,
            over=[data.cursor, note(0.5, 0.97, trouble, css="prompt below trouble", role="status", hidden=not trouble)],
            **data.painting | {"does": data.painting.get("does", {}) | _tips(points, trial) | _readings(trial)},
        ),
        div("model-results", *_results(trial) if trial else ()),
        caption(MODELS[choice.model].description),
        role="group",
        aria_label=f"Panel {letter}",
    )


def _download(picker: ModelPicker, trial: ScoredFit | None) -> Child:
    if not trial:
        return None
    address = (
        f"data:text/x-python;charset=utf-8;base64,{b64encode(script(trial.points, picker.choice).encode()).decode()}"
    )
    hint = "Download a Python script that prints these scores"
    return el("a", "↓ Script", css="button", href=address, download=file_name(picker.choice), title=hint)


def _readings(trial: ScoredFit | None) -> dict[str, Any]:
    """What the pointer reads off the bare map: its place, the verdict there and the score, in thousandths."""
    if not trial:
        return {}
    steps = np.linspace(0, 1, len(trial.exact_scores))
    across, up = (
        [one.shown(float(f"{value:.4g}")) for value in one.scale.value_at(steps)] for one in trial.points.features
    )
    hundredths, last_digit = np.divmod(np.rint(1000 * trial.exact_scores), 10)
    grids = (
        (trial.map_kinds[ALWAYS_ASKED], [f"\nCalled {name}, with a score of " for name in trial.points.classes]),
        (hundredths, [f"{count / 100:.2f}" for count in range(101)]),
        (last_digit, list("0123456789")),
    )
    parts = [(NumberTable(grid).at(), words) for grid, words in grids]
    return {"readings": {"across": [f"At {value}, " for value in across], "up": up, "grids": parts}}


def _tips(points: Points, trial: ScoredFit | None) -> dict[str, Any]:
    (across, up), names, held_out = points.features, points.classes, points.held_out.tolist()
    tips = [
        f"{names[kind].capitalize()} at {across.shown(wide)}, {up.shown(high)} ({'held out' if held else 'training'})"
        for (wide, high), kind, held in zip(points.values.tolist(), points.kinds.tolist(), held_out, strict=True)
    ]
    if trial:
        called = zip(tips, trial.verdicts.tolist(), trial.scores.max(axis=1).tolist(), strict=True)
        tips = [f"{tip}\nCalled {names[kind]}, with a score of {top:.3f}" for tip, kind, top in called]
    return {"tips": {"at": points.positions.round(3), "words": tips}}


def _results(trial: ScoredFit) -> list[Child]:
    if not trial.held_out.whole:
        return [div("", score("Training", trial.training))]
    scores = div(
        "",
        score("Training", trial.training),
        _with_interval(trial.held_out),
        score("Baseline", held_out_baseline(trial.points), "faint"),
    )
    return [scores, _confusion(trial)]


def _with_interval(ratio: Ratio) -> Node:
    low, high = map(percent, ratio.interval())
    return div(
        "with-interval",
        score("Held out", ratio, "accent"),
        caption(f"95% interval: {low} to {high}"),
        style={"--low": low, "--high": high},
    )


def _confusion(trial: ScoredFit) -> Node:
    names, counts = trial.points.classes, trial.confusion
    kinds = np.unique(trial.points.kinds).tolist()
    heads = [span("", tagged(kind, ""), span("unseen", names[kind])) for kind in kinds]

    def cell(truth: int, verdict: int) -> Node:
        count = counts[truth, verdict]
        tip = f"{count} of the {counts[truth].sum()} held-out “{names[truth]}” called “{names[verdict]}”"
        return span("matrix-count" if count else "matrix-count none", str(count), data_tip=tip)

    table = confusion_table(heads, heads, [[cell(truth, verdict) for verdict in kinds] for truth in kinds])
    return div("mini-matrix", span("caption called", "called"), span("caption truly", "truly"), table)
