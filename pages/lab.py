import streamlit as st

from pages.ui.charts.theme import load_vega
from pages.ui.lab.compare import compare_models, signpost, start_first_scores
from pages.ui.lab.inside import look_inside
from pages.ui.lab.look import look_first
from pages.ui.lab.question import ask_question
from pages.ui.lab.report import offer_report
from pages.ui.lab.seal import open_seal
from pages.ui.lab.source import notice_loss, offer_sources
from pages.ui.lab.state import lab_state
from pages.ui.lab.table import show_table
from pages.ui.lab.use import use_model
from pages.ui.runtime.jobs import DRAWING
from pages.ui.shell.frame import frame


def show_parts() -> None:
    """Each part appears once the one before it has its answer."""
    lab = lab_state()
    notice_loss(lab)
    if not lab.source:
        offer_sources(lab)
        load_vega()
        return
    top = st.container(key="lab_signpost")
    chosen = None
    if show_table(lab) and ask_question(lab):
        start_first_scores(lab)
        look_first(lab)
        chosen = compare_models(lab)
    with top:
        signpost(lab)
    if chosen:
        cutoff = look_inside(lab, chosen)
        if open_seal(lab, chosen, cutoff):
            use_model(lab)
            offer_report(lab)


frame("The lab", "lab")
with st.container(key="lab"):
    st.markdown('<p class="eyebrow">The lab</p>\n\n# Try it on your own table', unsafe_allow_html=True, anchors=False)
    with DRAWING:
        show_parts()
