"""Where a filter is built: its features, its model, and the cut-off on its validation scores."""

from functools import cache

import numpy as np

from core.challenge.filters import BINS, CUTOFFS, SCALINGS, Filter, Scored, leanings, sets, untrained
from core.challenge.scoreboard import entry_for
from core.feature_axis import heading
from core.prose import counted
from core.scales import Scale
from core.spambase import LABELS, emails, readable_name
from pages.ui.challenge_state import Challenge, Workshop, request_button
from pages.ui.figure.controls import button, menu, row
from pages.ui.figure.handles import Track, line_handle
from pages.ui.figure.markup import Node, Table, by, div, el, restyled, span, strong
from pages.ui.figure.panels import caption, headline, readout, tagged
from pages.ui.figure.plot import Axis, box, line, note, plot
from pages.ui.settings import Setting

PILE = Scale(0, 700, stretch=1)  # stretched, or the two end piles would dwarf the mistakes


def workshop_view(challenge: Challenge) -> list[Node]:
    workshop, scored = challenge.workshop, challenge.scored or untrained()
    outcomes = scored.on_validation()
    result = by(workshop.cutoff, get=lambda cutoff: str(outcomes[cutoff].accuracy))
    return [
        _features(workshop),
        row(workshop.picker.menu("Model"), *workshop.picker.controls()),
        div("spread wraps", menu(workshop.scaling, "Scaling", SCALINGS.__getitem__), _train_button(challenge)),
        readout(headline("Validation: " if challenge.scored else "Untrained: ", result, " right")),
        _piles(scored, workshop.cutoff, _prompt(challenge)),
    ]


def _features(workshop: Workshop) -> Node:
    def only(name: str, kept: set[str]) -> Node:
        return button(name, sets={used: feature in kept for feature, used in workshop.uses.items()}, css="preset")

    def chip(feature: str) -> Node:
        used, lean = workshop.uses[feature], leanings()[feature]
        return button(
            heading(feature),
            sets={used: by(used, get=lambda yes: not yes)},
            css=f"feature-chip kind-{int(lean > 0)}",
            role="switch",
            aria_checked=by(used, get=lambda yes: "true" if yes else "false"),
            title=f"The {readable_name(feature)}: higher in {LABELS[int(lean > 0)]}",
            style={"--lean": f"{abs(lean):.0%}"},
        )

    everything, words = set(workshop.uses), set(emails().words)
    count = counted(len(workshop.filter.recipe.features), "feature")
    presets = only("All", everything), only("Words", words), only("No words", everything - words), only("None", set())
    lean = caption("higher in ", tagged(1), " or in ", tagged(0))
    return div(
        "feature-picker",
        div("spread wraps", div("controls", span("control-name", count), lean), div("pills", *presets)),
        div(
            "feature-chips",
            *map(chip, sorted(everything, key=lambda feature: -leanings()[feature])),
            role="group",
            aria_label="Features",
        ),
    )


def _train_button(challenge: Challenge) -> Node:
    recipe = challenge.workshop.filter.recipe
    listed = by(challenge.workshop.cutoff, get=lambda cutoff: bool(entry_for(challenge.board, Filter(recipe, cutoff))))
    # Never disabled once listed: a setting changed a moment ago may not have reached Python yet.
    words = listed.map(lambda yes: "On the scoreboard" if yes else "Keep this cut-off" if challenge.scored else "Train")
    look = listed.map(lambda yes: "train" if yes else "train primary")
    return div(look, request_button("train", None, words, disabled=not recipe.features))


def _prompt(challenge: Challenge) -> str:
    if not challenge.workshop.filter.recipe.features:
        return "Switch on at least one feature"
    if challenge.scored is None:
        return "Until you train it, every email scores the same"
    return "It ran out of steps. Try scaling, or a lower C" if challenge.scored.gave_up else ""


@cache
def _wrong_side() -> Table:
    """[cut-off, pile]: not spam above the cut-off, then spam below it."""
    flagged = np.arange(BINS) > np.arange(len(CUTOFFS))[:, None]
    return Table(np.hstack([flagged, ~flagged]))


def _piles(scored: Scored, cutoff: Setting[float], prompt: str) -> Node:
    """Spam stands above the line and not spam hangs below it, so the mistakes fill two opposite corners."""

    def pile(kind: int, place: int, count: int) -> Node:
        ends = sorted((0.5, 0.5 + (kind - 0.5) * float(PILE.place(count))))
        return box((place + 0.08) / BINS, ends[0], (place + 0.92) / BINS, ends[1], f"score-pile kind-{kind}")

    outcomes, marked = scored.on_validation(), PILE.place([10, 100]).tolist()
    piles = el("g", *(pile(kind, place, count) for (kind, place), count in np.ndenumerate(scored.piles())))
    heights = Axis(Scale(-1, 1), "", [0, *marked, *np.negative(marked)], lambda at: f"{PILE.value_at(abs(at)):.0f}")
    missed = by(cutoff, get=lambda at: str(outcomes[at].missed))
    alarms = by(cutoff, get=lambda at: str(outcomes[at].false_alarms))
    return plot(
        Axis(Scale(0, 1), f"score for spam, on {len(sets().validation)} validation emails", (0, 0.25, 0.5, 0.75, 1)),
        heights,
        restyled(piles, _wrong_side().at(cutoff), ["", "mistaken"]),
        line(0, 0.5, 1, 0.5, "stroke thin faint"),
        name="Validation emails by score",
        alt="Spam piled above a line and not spam below it. A good filter pushes them to opposite ends.",
        height=152,
        over=[
            note(0, 0.84, tagged(1, "misses: "), strong(missed), css="start"),
            note(1, 0.12, tagged(0, "false alarms: "), strong(alarms), css="end"),
            note(0.73, 0.74, prompt, css="prompt" if scored.gave_up else "aside", hidden=not prompt),
            line_handle("Cut-off", Track(cutoff, CUTOFFS), by(cutoff, get="cut-off {:g}".format), hint="Drag me"),
        ],
    )
