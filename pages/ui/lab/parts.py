"""What the lab's parts share. A learner's text reaches the page only through `say` or a figure, never as Markdown."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import TypeVar

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.course import steps
from core.lab.jobs import NoRoomError
from core.lab.kinds import WRITTEN, as_strings
from core.lab.scores import amount
from core.scales import Scale
from pages.ui.figure.markup import Node, div, el
from pages.ui.figure.plot import Axis
from pages.ui.frame import step_link
from pages.ui.lab.desk import Desk
from pages.ui.settings import Setting, free_text, spelt

T = TypeVar("T")
COLUMNS_SHOWN = 60


def section(number: int, title: str) -> Sequence[DeltaGenerator]:
    """A numbered part: words on the left, a figure on the right."""
    with st.container(key=f"lab_part_{number}"):
        st.html(f'<h2 class="lab-part" id="part-{number}"><span>{number}</span>{title}</h2>')
        return st.columns([10, 17], gap="medium")


def choose_view(name: str, views: Sequence[str]) -> str:
    return st.pills(
        name, views, default=views[0], required=True, wrap=True, label_visibility="collapsed", key=f"lab_{name.lower()}"
    )


def say(text: str, css: str = "") -> None:
    st.html(f'<p class="lab-text {css}">{escape(text)}</p>')


def list_notes(notes: Iterable[str]) -> None:
    if items := "".join(f"<li>{escape(note)}</li>" for note in notes):
        st.html(f'<ul class="lab-notes">{items}</ul>')


def link_lessons(*slugs: str) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for step in filter(None, map(steps().get, slugs)):
            step_link(step, f"Lesson: {step.title}")


def finished(desk: Desk, name: str, doing: str, meanwhile: Callable[[Desk], float] | None = None) -> bool:
    """Whether a job has its result. Until then this shows its progress, or why it failed.

    `meanwhile` draws what there is so far and returns the share done. It must not keep any of the desk's data.
    """
    progress = desk.jobs[name].progress
    if not progress.finished.wait(0.05 if meanwhile else 0.8):

        @st.fragment(run_every=0.4)
        def follow() -> None:
            if name not in desk.jobs or desk.jobs[name].progress.finished.is_set():
                st.rerun()
            text = doing if desk.jobs[name].progress.started else "Waiting for other learners' work to finish"
            if meanwhile:
                bar = st.container()
                bar.progress(meanwhile(desk), f"{text}…")
            else:
                say(f"{text}…", "busy")

        follow()
        return False
    if progress.error:
        say(str(progress.error), "problem")
        if isinstance(progress.error, NoRoomError):
            st.button("Try again", key=f"lab_retry_{name}", on_click=desk.drop, args=(name,))
    return not progress.error


def private_choice(name: str, stops: Iterable[T], default: T) -> Setting[T]:
    """A figure's setting that stays out of the URL: without the table, a link to it would mean nothing."""
    by_spelling = {spelt(stop): stop for stop in stops}
    value = by_spelling.get(free_text(name, in_url=False).value, default)
    return Setting(name, value, tuple(by_spelling.values()), in_url=False)


def short(text: str, most: int = 40) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def cells_table(rows: pd.DataFrame, name: str, marked: int = 0) -> Node:
    """A few rows, which scroll sideways inside their card. The first `marked` columns stand out."""
    columns = [column for _, column in rows.iloc[:, :COLUMNS_SHOWN].items()]
    spelled = [
        column.map("{:.10g}".format, na_action="ignore") if column.dtype == float else column for column in columns
    ]
    cells = zip(*(as_strings(column).fillna("") for column in spelled), strict=True)
    head = el("tr", *(el("th", short(str(column.name)), scope="col") for column in columns))
    body = (
        el("tr", *(el("td", short(cell, 160), css=_cell_css(cell, place < marked)) for place, cell in enumerate(row)))
        for row in cells
    )
    table = el("table", el("thead", head), el("tbody", *body))
    return div("lab-cells", table, tabindex=0, role="region", aria_label=name)


def withheld(desk: Desk, rows: pd.DataFrame) -> pd.DataFrame:
    """The rows without any text of a built-in example that is not on its list."""
    if not desk.source or desk.source.readable is None:
        return rows
    texts = [name for name in rows.columns if desk.upload.columns[name].kind in WRITTEN]
    return rows.assign(
        **{name: rows[name].where(rows[name].isin(desk.source.readable), "(not shown)") for name in texts}
    )


def axis(scale: Scale, title: str) -> Axis:
    """Round ticks for an axis whose units are the learner's."""
    if scale.stretch:
        ticks = [0, *(10.0**power for power in range(-6, 16) if scale.place(10.0**power) > 0.15)]
    else:
        rough = (scale.high - scale.low) / 5
        step = min(size for size in 10 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10]) if size >= rough)
        ticks = ((np.ceil(scale.low / step) + np.arange(6)) * step + 0.0).tolist()
    return Axis(scale, short(title), [tick for tick in ticks if scale.low <= tick <= scale.high], _tick)


def _tick(value: float) -> str:
    size, suffix = next((pair for pair in ((1e9, "bn"), (1e6, "m")) if abs(value) >= pair[0]), (1, ""))
    return f"{value / 1000:g}k" if 1e4 <= abs(value) < 1e6 else amount(value / size) + suffix


def _cell_css(cell: str, marked: bool) -> str:
    return f"{'long' if len(cell) > 40 else ''} {'marked' if marked else ''}"
