import streamlit as st

from core.datasets.email_map import TYPICAL_K
from pages.ui.figure import Scene
from pages.ui.runtime.page_line import PAGES
from pages.ui.shared.vote_figure import vote_figure
from pages.ui.shell.contents import introduce, list_steps, list_tools
from pages.ui.shell.frame import NAME, frame
from pages.ui.shell.home import take_away, way_in, whats_new
from pages.ui.shell.prose import prose


def welcome() -> None:
    with st.container(key="home"):
        with st.container(key="welcome"):
            st.title(NAME, anchor=False)
            prose(
                '<p class="standfirst">A first course in machine learning, which you take by '
                "dragging, guessing and testing."
                "</p>\n\n"
                "Each mark is a real email: [[spam]] or [[not spam]]. The **?** is a new one, and its "
                "neighbours vote on what it is. Drag it around. Nobody wrote a rule for these colours: the machine "
                "learnt them from the examples.\n\n"
                "You need school maths, and no programming.",
                {},
            )
            way_in()
        with st.container():
            st.fragment(PAGES.turn()(vote_figure))(TYPICAL_K, "home_figure", Scene())


frame(top=welcome)
with PAGES.turn(arriving=True):
    whats_new()
    introduce()
    list_steps()
    list_tools()
    take_away()
