"""A figure that visitors share must be just the one that each would have been drawn."""

import random
import weakref
from collections import OrderedDict

import pytest

from core.course.lessons import steps
from pages.ui.figure import by, encoding, span
from pages.ui.figure.encoding import encoded, encoded_once
from pages.ui.runtime.settings import Setting
from tests.support.browser import ROOT
from tests.support.screens import figures, run_screen

SHARING = ["voting", *(slug for slug in steps() if "figure_once" in (ROOT / f"pages/{slug}.py").read_text("utf-8"))]


def test_it_is_drawn_again_only_for_a_value_that_it_has_read():
    drawn = []

    def draw(title, settings):
        k, kind, size = settings
        drawn.append(title)
        return [span(title, by(k, get=str), kind.value, str(size.value) if kind.value == "sized" else "")]

    asked = [(1, "plain", 1), (2, "plain", 2), (2, "sized", 1), (1, "sized", 2), (2, "sized", 2), (1, "sized", 1)]
    for k, kind, size in asked:
        arguments = "once", [Setting("k", k, (1, 2)), Setting("kind", kind), Setting("size", size)]
        found = encoded_once(draw, arguments)
        assert found == encoded(draw("once", arguments[1]))
    assert len(drawn) == len(asked) + 3
    assert encoded_once(draw, ("once", [Setting("k", 1, (1, 3)), *arguments[1][1:]])).parts != found.parts


def test_only_so_many_are_kept():
    for number in range(2 * encoding.MOST_KEPT):
        encoded_once(lambda text: [text], [str(number)])
    assert len(encoding._kept) == encoding.MOST_KEPT


@pytest.mark.parametrize("slug", SHARING)
def test_a_step_shows_the_same_whatever_others_have_asked_for(slug, monkeypatch):
    chance, link, figure = random.Random(0), {}, figures(run_screen(slug))[0]
    for _ in range(12):
        name = chance.choice([name for name, setting in figure.settings.items() if setting["stops"]])
        link[name] = chance.choice(figure.settings[name]["stops"])
        figure = figures(run_screen(slug, **link))[0]
        with monkeypatch.context() as alone:
            alone.setattr(encoding, "_kept", OrderedDict())
            assert vars(figures(run_screen(slug, **link))[0]) == vars(figure), link


def test_a_lookup_holds_every_pair_of_stops_and_nothing_that_worked_them_out():
    def get(k, kind):
        return kind * k

    alive = weakref.ref(get)
    lookup = by(Setting("k", 1, (1, 2)), Setting("kind", "a", ("a", "b")), get=get)
    del get
    assert [inner.values for inner in lookup.values] == [["a", "b"], ["aa", "bb"]]
    assert alive() is None
