"""Things to drag on a plot. Each also moves by a tap on the plot and by the arrow keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pages.ui.figure.markup import Child, Lookup, Node, div, el, listed, mapped, span
from pages.ui.figure.plot import mark, placed
from pages.ui.runtime.settings import Setting


@dataclass(frozen=True)
class Track:
    """A setting, and where on an axis each of its stops lies, in rising order."""

    setting: Setting
    positions: ArrayLike

    @property
    def position(self) -> Lookup:
        return listed(self.setting, np.asarray(self.positions))

    @property
    def plain(self) -> dict[str, Any]:
        return {"setting": self.setting, "at": np.asarray(self.positions).round(4)}


def point_handle(name: str, across: Track | float, up: Track | float, face: Child = None, hint: str = "") -> Node:
    """A knob that moves along one track or two; a number in place of a track holds it there."""
    x, y = (track.position if isinstance(track, Track) else track for track in (across, up))
    knob = span("face", face), _hint(hint)
    tracks = [track.plain if isinstance(track, Track) else None for track in (across, up)]
    return el(
        "button", *knob, css="handle point", type="button", aria_label=name, style=placed(x, y), does={"drag": tracks}
    )


def line_handle(name: str, track: Track, value: Lookup, upright: bool = True, hint: Any = "") -> Node:
    """A line right across the plot, such as a cut-off, tagged with its `value` in words."""
    count = len(track.setting.stops)
    return div(
        f"handle {'upright' if upright else 'level'}",
        span("face", value),
        _hint(hint),
        role="slider",
        tabindex=0,
        aria_label=name,
        aria_orientation="horizontal" if upright else "vertical",
        aria_valuemin=0,
        aria_valuemax=count - 1,
        aria_valuenow=listed(track.setting, range(count)),
        aria_valuetext=value,
        style=placed(track.position, 1) if upright else placed(0, track.position),
        does={"drag": [track.plain, None] if upright else [None, track.plain]},
    )


def collects(
    entries: Setting[str], kind: Any, across: Track, up: Track, most: int, stroke: float = 0
) -> dict[str, Any]:
    """Attributes for a plot on which each click adds "kind-column-row" to `entries`, joined by dots.

    The arrow keys move the two tracks, and Enter adds there; put a `cursor` on the plot to show where.
    With a `stroke`, a drag adds an entry each time that it has moved that share of the plot.
    """
    does = {"collect": entries, "kind": kind, "tracks": [across.plain, up.plain], "most": most, "stroke": stroke}
    return {"does": does, "tabindex": 0, "role": "application", "data_collects": "strokes" if stroke else "taps"}


def awaited_marks(entries: Setting[str], kinds: Sequence[int], across: Track, up: Track, css: str = "") -> Node:
    """Marks for the entries that Python has not yet answered. An entry of kind i is drawn as `kinds[i]`."""
    gaps = {"across": len(across.setting.stops) - 1, "up": len(up.setting.stops) - 1}  # the stops are evenly spaced
    marks = [mark(0, 0, kind, css) for kind in kinds]
    return el("g", css="awaited", paint={"kind": "awaited", "entries": entries, "marks": marks, **gaps})


def cursor(across: Track, up: Track) -> Node:
    return span("cursor", style=placed(across.position, up.position))


def _hint(words: Any) -> Child:
    """Drawn by the style sheet, so that it is no part of the handle's accessible name."""
    return mapped(words, lambda text: span("hint", data_hint=text) if text else None)
