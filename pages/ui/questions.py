"""The guess before a figure and the check after it."""

from collections.abc import Callable

import streamlit as st

from core.course import Question, Step, default_facts
from core.prose import filled
from pages.ui.prose import prose


def answer_shown(slug: str) -> bool:
    """Whether the learner has guessed, skipped the guess, or come by a link with settings."""
    return slug in st.session_state.get("answers_shown", ())


def show_answer(slug: str) -> None:
    st.session_state.setdefault("answers_shown", set()).add(slug)


@st.fragment(key="guess")
def ask_guess(step: Step) -> None:
    def reveal() -> None:
        show_answer(step.slug)
        st.rerun(["guess", "play"])

    prose("", {}, "Guess")
    if guessed := _choose(step, step.guess, on_change=reveal):
        show_answer(step.slug)
        _explain(step, step.guess, guessed)
    elif not answer_shown(step.slug):
        st.button("Skip the guess", type="tertiary", on_click=reveal)


@st.fragment
def ask_check(step: Step) -> None:
    prose("", {}, "Check")
    for question in step.checks:
        with st.container():
            if chosen := _choose(step, question):
                _explain(step, question, chosen)


def _choose(step: Step, question: Question, on_change: Callable[[], None] | None = None) -> str | None:
    facts = default_facts(step.slug)
    return st.radio(
        filled(question.text, facts),
        list(question.options),
        index=None,
        format_func=lambda option: filled(question.options[option].text, facts),
        key=f"{step.slug}.{question.id}",
        on_change=on_change,
        persist_state="session",
    )


def _explain(step: Step, question: Question, chosen: str) -> None:
    css, verdict = ("right", "Right.") if chosen == question.right else ("wrong", "Not quite.")
    why = question.options[chosen].why
    prose(f'<div class="feedback {css}" role="status">\n\n**{verdict}** {why}\n\n</div>', default_facts(step.slug))
