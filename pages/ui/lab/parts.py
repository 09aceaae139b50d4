"""What the lab's parts share. A learner's text reaches the page through `say`, `literally` or a figure only."""

import re
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.course.lessons import steps
from pages.ui.lab.state import QUEUE, LabState
from pages.ui.runtime.jobs import DRAWING
from pages.ui.runtime.page_line import PAGES
from pages.ui.runtime.settings import Setting, free_text, spelt
from pages.ui.runtime.turns import NoRoomError
from pages.ui.shell.frame import step_link

T = TypeVar("T")
SECONDS_BETWEEN_LOOKS, MORE_FOR_EACH_WAITING = 0.4, 0.1  # so that a whole class asks about ten times a second
MORE_IF_CROWDED = 2


def section(number: int, title: str) -> Sequence[DeltaGenerator]:
    """A numbered part: words on the left, a figure on the right."""
    with st.container(key=f"lab_part_{number}"):
        st.html(f'<h2 class="lab-part" id="part-{number}" tabindex="-1"><span>{number}</span>{title}</h2>')
        return st.columns([10, 17], gap="medium")


def choose_view(name: str, views: Sequence[str]) -> str:
    return st.pills(
        name, views, default=views[0], required=True, wrap=True, label_visibility="collapsed", key=f"lab_{name.lower()}"
    )


def say(text: str, css: str = "") -> None:
    st.html(f'<p class="lab-text {css}">{escape(text)}</p>')


def literally(text: str) -> str:
    """For a control's label, which is always Markdown. The word joiners keep links, arrows and emoji from forming."""
    return re.sub(r"[:.@<>=-]", "\\g<0>\u2060", re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split())))


def list_notes(notes: Iterable[str]) -> None:
    if items := "".join(f"<li>{escape(note)}</li>" for note in notes):
        st.html(f'<ul class="lab-notes">{items}</ul>')


def link_lessons(*slugs: str) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for step in filter(None, map(steps().get, slugs)):
            step_link(step, f"Lesson: {step.title}")


def wait_briefly(lab: LabState, name: str) -> None:
    """For a job that is running or next, which is quicker than asking again. Hold `DRAWING` to call it."""
    done = lab.jobs[name].status.finished
    if not done.is_set() and QUEUE.place(lab.jobs[name]) <= 1:
        DRAWING.release()
        done.wait(0.8)
        DRAWING.acquire()


def finished(lab: LabState, name: str, doing: str, meanwhile: Callable[[LabState], float] | None = None) -> bool:
    """Whether a job has its result. Until then this shows its progress, or why it failed. Hold `DRAWING` to call it.

    `meanwhile` draws what there is so far and returns the share done. It must not keep any of the lab's data.
    """
    status = lab.jobs[name].status
    if not meanwhile:
        wait_briefly(lab, name)
    if not status.finished.is_set():

        @st.fragment(run_every=_seconds_between_looks())
        def follow() -> None:
            if name not in lab.jobs or lab.jobs[name].status.finished.is_set():
                st.rerun()
            text = _in_the_queue(lab, name) or doing
            if meanwhile:
                bar = st.container()
                bar.progress(meanwhile(lab), f"{text}…")
            else:
                say(f"{text}…", "busy")

        follow()
        return False
    if error := status.error:
        unforeseen = f"The lab could not finish this ({type(error).__name__}). Your table is unchanged."
        say(str(error) if isinstance(error, ValueError) else unforeseen, "problem")
        if isinstance(error, NoRoomError):
            st.button("Try again", key=f"lab_retry_{name}", on_click=lab.drop, args=(name,))
    return not error


def _seconds_between_looks() -> float:
    return SECONDS_BETWEEN_LOOKS + MORE_FOR_EACH_WAITING * QUEUE.visitors_waiting() + MORE_IF_CROWDED * PAGES.crowded


def _in_the_queue(lab: LabState, name: str) -> str:
    """Nothing if the job has started, or waits only for the same visitor's other work."""
    place = QUEUE.place(lab.jobs[name])
    if not place or (place == 1 and any(job.status.running for job in list(lab.jobs.values()))):
        return ""
    return f"Other learners are using the lab. You are {'next' if place == 1 else f'number {place}'} in the queue"


def private_choice(name: str, stops: Iterable[T], default: T) -> Setting[T]:
    """A figure's setting that stays out of the URL: without the table, a link to it would mean nothing."""
    by_spelling = {spelt(stop): stop for stop in stops}
    value = by_spelling.get(free_text(name, in_url=False).value, default)
    return Setting(name, value, tuple(by_spelling.values()), in_url=False)
