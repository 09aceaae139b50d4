"""The shape of every step: a tutor's beats beside one figure, and then its Python."""

from collections.abc import Callable
from itertools import pairwise

import streamlit as st

from core.course.lessons import Facts, Step, one_hour_route, read_step, steps
from core.course.links import FIGURE
from pages.ui.figure import Scene, figure
from pages.ui.runtime.page_line import PAGES
from pages.ui.runtime.showing import showing
from pages.ui.runtime.storage import save_changes
from pages.ui.shell.frame import frame, heading, remember_settings, step_link, tool_link
from pages.ui.shell.links import link_trouble
from pages.ui.shell.python import python_panel
from pages.ui.shell.tutor import Tutor
from pages.ui.shell.tutor_panel import tutor_panel


def lesson(slug: str, play: Callable[[Scene], Facts]) -> None:
    """Show a step. `play` reads the settings, draws the parts of the figure in the scene, and returns the facts."""
    step = read_step(slug)

    @st.fragment(key="play")
    @PAGES.turn()
    def tutor_and_figure(tutor: Tutor) -> None:
        words, stage = st.container(key="words"), st.container(key="stage")
        with stage:
            facts = play(tutor.scene)
        tutor.notice(facts)
        remember_settings(slug, step.settings)
        with words:
            tutor_panel(tutor)
        save_changes()

    @st.fragment
    @PAGES.turn()
    def figure_alone() -> None:
        with st.container(key="stage"):
            play(Scene())
        if trouble := link_trouble(slug):
            figure(trouble, key="trouble")

    def top() -> None:
        if showing() == FIGURE:
            with st.container(key="alone"):
                st.title(step.title, anchor=False)
                figure_alone()
            return
        with st.container(key="step"):
            place = f"{step.chapter.title} · step {list(steps()).index(slug) + 1} of {len(steps())}"
            heading(place, step.title, step.subtitle)
            tutor_and_figure(Tutor.of(step))
            with st.container(key="rest"):
                _in_python(step)
                _previous_and_next(step)

    frame(step.title, slug, top)


@st.fragment
def _in_python(step: Step) -> None:
    # Filled only when opened, as every element on the page slows each answer from Python.
    panel = st.expander("In Python", key=f"python_{step.slug}", on_change="rerun")
    if panel.open:
        with panel:
            python_panel(step)


def _previous_and_next(step: Step) -> None:
    course = list(steps().values())
    index = course.index(step)
    with st.container(key="onward", horizontal=True, horizontal_alignment="distribute"):
        if index:
            step_link(course[index - 1], "Previous")
        else:
            st.page_link("app.py", label="Home")
        with st.container(key="next", width="content"):
            if step == step.chapter.lessons[-1]:
                tool_link("recap", f"Next: Chapter {step.chapter.number} recap", chapter=str(step.chapter.number))
            else:
                step_link(course[index + 1], f"Next: {course[index + 1].title}")
    skips_to = dict(pairwise(one_hour_route())).get(step)
    if skips_to and skips_to != course[index + 1]:
        with st.container(key="shortcut", horizontal_alignment="right"):
            step_link(skips_to, f"On the one-hour route: {skips_to.title}")
