"""The way into Python: a step's snippet, and the notebooks to download."""

from functools import partial

import streamlit as st

from core.course.lessons import Chapter, Step, chapters, default_facts
from core.course.notebook import chapter_notebook, notebook, own_table_notebook
from core.course.prose import filled
from core.course.python import snippet
from pages.ui.figure import figure
from pages.ui.shell.listing import listing
from pages.ui.shell.prose import prose
from pages.ui.shell.saving import download


def python_panel(step: Step) -> None:
    python = snippet(step.slug)
    with st.container(key="python_panel", gap="small"):
        if python.new:
            st.markdown("New in this step:\n\n" + "\n".join(f"- {thing}" for thing in python.new))
        figure(listing(python.code.strip()), key="python_listing")
        printed = " and ".join(f"`{line}`" for line in filled(python.prints, default_facts(step.slug)).splitlines())
        st.markdown(f"It prints {printed}. The chapter’s notebook runs it, with a picture and an exercise.")
        _download_chapter(step.chapter, "Download this chapter’s notebook")


def offer_notebook(chapter: Chapter) -> None:
    with st.container(key="chapter_notebook", gap="xsmall"):
        prose("Run this chapter’s code, with an exercise for each step. It assumes no Python.", {}, "In Python")
        _download_chapter(chapter, "Download this chapter’s notebook")
        if chapter == chapters()[-1]:
            _download_own_table("Download the notebook for your own table")


def all_notebooks() -> None:
    prose("**Learn the Python** in Jupyter notebooks, with an exercise for every step and the data inside.", {})
    download("Download the notebook", notebook, "first-classifier.ipynb")
    with st.popover("One chapter at a time"), st.container(key="notebooks", gap="xsmall"):
        for chapter in chapters():
            _download_chapter(chapter, chapter.heading)
        _download_own_table("Last · Your own table")


def _download_chapter(chapter: Chapter, label: str) -> None:
    download(label, partial(chapter_notebook, chapter), f"first-classifier-chapter-{chapter.number}.ipynb")


def _download_own_table(label: str) -> None:
    download(label, own_table_notebook, "first-classifier-own-table.ipynb")
