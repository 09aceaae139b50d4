"""What surrounds every screen: the styles, and the contents in the sidebar."""

import time
from collections.abc import Callable, Collection
from typing import Any

import streamlit as st

from core.course.lessons import Step, chapters, steps
from core.course.progress.news import new_steps
from core.course.progress.study import left_with, next_step, settings_left
from pages.ui.runtime.loader import curtain, load
from pages.ui.runtime.page_line import PAGES
from pages.ui.runtime.progress import progress, record
from pages.ui.runtime.session import keep, recall, take
from pages.ui.runtime.settings import follow_link, shared
from pages.ui.runtime.storage import storage
from pages.ui.runtime.warm_up import warm_up_once

NAME = "First Classifier"
TOOLS = ("playground", "review", "glossary", "lab")
HEAD_START = 0.2  # seconds


def frame(title: str = "", slug: str = "", top: Callable[[], None] | None = None) -> None:
    """Call this first on every screen. `top` draws what should show before anything else."""
    first_page = recall("screen") is None
    with PAGES.turn(arriving=True):
        _arrive(title, slug)
        sidebar = st.sidebar.container()
        if top:
            top()
    if top and first_page:  # the browser is still loading its code, and would draw all that follows before the figure
        time.sleep(HEAD_START)
    with sidebar:
        _contents(slug)
    warm_up_once()


def _arrive(title: str, slug: str) -> None:
    st.set_page_config(f"{title} · {NAME}" if title else NAME, layout="wide", initial_sidebar_state=248)
    follow_link(slug)
    if slug != recall("screen"):
        for name in ("this_screen", "settings_changed", "figures_used", "parts_held"):
            take(name)
    keep("screen", slug)
    with st.container(key="storage"):
        load()
        storage()
    curtain("screen", f"Loading {NAME}…")
    with st.sidebar:
        curtain("contents")


def heading(eyebrow: str, title: str, subtitle: str = "") -> None:
    """Plain Markdown, because HTML would make the browser fetch a parser while the figure is on its way."""
    with st.container(key="heading"):
        st.markdown(f"{eyebrow}\n\n# {title}\n\n{subtitle}", anchors=False)


def step_link(step: Step, label: str = "", **options: Any) -> None:
    """A link to a step as this visitor left it."""
    _link(step.slug, label or step.title, **options)


def tool_link(name: str, label: str, **settings: str) -> None:
    """A link to a screen that is not a step."""
    st.page_link(f"pages/{name}.py", label=label, query_params=settings)


def tick(step: Step) -> str:
    """Markdown to follow a step's title. The styles draw a full tick or a hollow one, and hide its words."""
    so_far = progress()
    if step.slug in so_far.done:
        return " *✓ done*"
    if step in new_steps(so_far):
        return " :violet-badge[new]"
    return " ***✓ marked as done***" if step.slug in so_far.marked else ""


def remember_settings(slug: str, names: Collection[str] | None = None) -> None:
    """Call this whenever a screen has read its settings, so that links back to it carry them."""
    if take("settings_changed"):
        record(left_with, slug, {name: text for name, text in shared().items() if names is None or name in names})


# A restarted server ignores fragments until a full run, which the browser asks for only if one has a timer.
@st.fragment(key="contents", run_every=24 * 60 * 60)
@PAGES.turn(arriving=True)
def _contents(slug: str) -> None:
    with st.container(key="contents", gap=None):
        st.page_link("app.py", label=NAME)
        with st.container(key="own", gap=None):
            for name in TOOLS:
                _link(name, name.capitalize(), disabled=name == slug, width="stretch")
        so_far = progress()
        here = steps().get(slug) or next_step(so_far)
        recapped = shared().get("chapter") if slug == "recap" else None
        for chapter in chapters():
            number, done = str(chapter.number), sum(step.slug in so_far.finished for step in chapter.lessons)
            current = number == recapped if recapped else bool(here and here.chapter == chapter)
            new = sum(step.chapter == chapter for step in new_steps(so_far))
            count = f"**`{new} new`**" if new else f"`{done}/{len(chapter.lessons)}`"
            # A folded chapter is empty, as the browser redraws every link on the page with each answer from Python.
            fold = st.expander(f"{chapter.heading} {count}", current, key=f"contents_{number}", on_change="rerun")
            if fold.open:
                with fold:
                    for step in chapter.lessons:
                        step_link(step, step.title + tick(step), disabled=step.slug == slug, width="stretch")
                    tool_link("recap", "Recap", chapter=number)
        with st.container(key="to_finish"):
            _link("finish", "The course on one sheet", disabled=slug == "finish", width="stretch")
            _link("teach", "For teachers", disabled=slug == "teach", width="stretch")


def _link(slug: str, label: str, **options: Any) -> None:
    st.page_link(f"pages/{slug}.py", label=label, query_params=settings_left(progress(), slug), **options)
