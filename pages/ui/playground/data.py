"""The playground's rail: which points, and the settings that go with them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import numpy as np

from core.datasets import penguins
from core.datasets.email_map import ACROSS, UP
from core.datasets.feature_axis import short_name
from core.datasets.spambase import emails
from core.learn.model_choice import ModelChoice
from core.playground.points import Points
from core.playground.sources import (
    CANVAS,
    COLOURS,
    MOST_DABS,
    NOISES,
    SHAPES,
    SIZES,
    dabs_in,
    email_points,
    noise_in_words,
    painted_points,
    penguin_points,
    toy_points,
)
from core.playground.trial import obstacle, try_out
from pages.ui.figure.controls import button, menu, option, row, switch, undo_button
from pages.ui.figure.handles import Track, awaited_marks, collects, cursor
from pages.ui.figure.markup import Child, Node, by, div, el, span
from pages.ui.figure.panels import caption, tagged
from pages.ui.figure.plot import dust
from pages.ui.runtime.jobs import Job, started_once
from pages.ui.runtime.session import kept
from pages.ui.runtime.settings import Setting, flag, free_text, note_reading, one_of
from pages.ui.shared.fitting import stepper

SOURCES = ("emails", "penguins", *SHAPES, "paint")
BILL, FLIPPER = "bill_length_mm", "flipper_length_mm"
SEEDS = range(100)


_shared_fits = started_once(try_out, keep=128)


@dataclass(frozen=True)
class Data:
    points: Points
    controls: list[Child]
    painting: dict[str, Any] = field(default_factory=dict)  # the attributes that let a map be painted on
    cursor: Child = None
    awaited: Child = None  # dabs that Python has yet to answer
    fits: Callable[..., Job] = field(default=_shared_fits)

    def start_fit(self, choice: ModelChoice) -> Job | None:
        return None if obstacle(self.points, choice) else self.fits(self.points, choice)


def chosen_data() -> Data:
    source, seed = one_of("data", SOURCES, "penguins"), one_of("seed", SEEDS, 0)
    data = {"emails": _emails, "penguins": _penguins, "paint": _painted}.get(source.value, _toy)(
        source.value, seed.value
    )
    tiles = (option(source, name, _thumbnail(name), name.capitalize(), css="source") for name in SOURCES)
    data.controls.insert(0, div("sources", *tiles, role="group", aria_label="Points"))
    data.controls.append(stepper(seed, "Seed"))
    return data


def _emails(_: str, seed: int) -> Data:
    across, up = one_of("across", emails().features, ACROSS), one_of("up", emails().features, UP)
    size = one_of("size", SIZES, 210)
    controls: list[Child] = [menu(across, "Across", short_name), menu(up, "Up", short_name), stepper(size, "Emails")]
    return Data(email_points(across.value, up.value, size.value, seed), controls)


def _penguins(_: str, seed: int) -> Data:
    across, up = one_of("across", penguins.NAMES, BILL), one_of("up", penguins.NAMES, FLIPPER)
    name = penguins.NAMES.__getitem__
    return Data(penguin_points(across.value, up.value, seed), [menu(across, "Across", name), menu(up, "Up", name)])


def _toy(shape: str, seed: int) -> Data:
    noise, size = one_of("noise", NOISES, 20), one_of("size", SIZES, 210)
    return Data(
        toy_points(shape, noise.value, size.value, seed),
        [stepper(noise, "Noise", noise_in_words), stepper(size, "Points")],
    )


def _painted(_: str, seed: int) -> Data:
    asked = free_text("points").value
    dabs = len(dabs_in(asked))
    painted = Setting("points", ".".join("-".join(map(str, dab)) for dab in dabs_in(asked)))
    note_reading("points", painted.value == asked)
    kind, spray = one_of("brush", COLOURS, COLOURS[0]), flag("spray", True)
    across, up = (Track(_aim(name), np.linspace(0, 1, CANVAS + 1)) for name in ("aim_across", "aim_up"))
    brush = by(kind, spray, get=lambda colour, sprays: COLOURS.index(colour) + len(COLOURS) * sprays)
    brushes = (option(kind, name, tagged(index, ""), aria_label=f"Paint {name}s") for index, name in enumerate(COLOURS))
    controls: list[Child] = [
        div("pills brushes", *brushes, role="group", aria_label="Brush"),
        switch(spray, "Spray a few at once"),
        row(undo_button(painted, disabled=not dabs), button("Clear", sets={painted: ""}, disabled=not dabs)),
        caption(f"{dabs} of {MOST_DABS} dabs used", ". Undo one to add another." if dabs == MOST_DABS else ""),
    ]
    painting = collects(painted, brush, across, up, MOST_DABS, stroke=0.07)
    # A painting and its fits stay out of the caches that visitors share.
    points, fits = kept("paintings", lambda: (lru_cache(4)(painted_points), started_once(try_out, keep=8)))
    awaited = awaited_marks(painted, 2 * list(range(len(COLOURS))), across, up)
    return Data(points(painted.value, seed), controls, painting, cursor(across, up), awaited, fits)


def _aim(name: str) -> Setting[int]:
    return one_of(name, range(CANVAS + 1), CANVAS // 2)


@cache
def _thumbnail(source: str) -> Node:
    if source == "paint":
        return span("thumbnail blank", "+", aria_hidden="true")
    if source in SHAPES:
        points = toy_points(source, 5, 120, 0)
    else:
        points = email_points(ACROSS, UP, 120, 0) if source == "emails" else penguin_points(BILL, FLIPPER, 0)
    kinds = range(len(points.classes))
    dots = (dust(points.positions[points.kinds == kind][:60], f"kind-{kind}") for kind in kinds)
    return el("svg", *dots, css="thumbnail", aria_hidden="true")
