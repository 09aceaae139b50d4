from functools import partial

import numpy as np

from core.course.lessons import Facts
from core.datasets.feature_axis import amount, first_cutoff, short_name
from core.datasets.spambase import emails
from core.learn.metrics import confusion_at
from core.steps import mistakes
from core.steps.mistakes import DENOMINATORS, PRICES
from pages.ui.figure import Child, Scene, blur_if_any_moves, div, figure, listed, menu, slider, view_tabs
from pages.ui.runtime.settings import Setting, any_number, one_of, store
from pages.ui.shared.crowd import tiles
from pages.ui.shell.lesson import lesson
from pages.ui.steps.mistakes import curve_view, outcome_table, price_view, scores_view

VIEWS = {"scores": "Four scores", "curve": "Every cut-off", "price": "Set a price"}


def feature_and_price() -> tuple[Setting[str], Setting[int]]:
    return one_of("feature", emails().features, mistakes.FIRST_FEATURE), one_of("price", PRICES, PRICES[0])


def go_to_cheapest() -> None:
    feature, price = feature_and_price()
    store({"cutoff": mistakes.cheapest(feature.value, price.value)})


def play(scene: Scene) -> Facts:
    view, (feature, price) = one_of("view", VIEWS, "scores"), feature_and_price()
    name = feature.value
    cutoff = any_number("cutoff", mistakes.stops(name), first_cutoff(name))
    metric = one_of("metric", (None, *DENOMINATORS) if view.value == "scores" else (None,), None)
    counts = listed(cutoff, confusion_at(emails().column(name), emails().is_spam, np.array(cutoff.stops)))
    below: Child
    if view.value == "curve":
        below = curve_view(name, cutoff, counts, scene)
    elif view.value == "price":
        below = price_view(name, cutoff, counts, price, partial(go_to_cheapest), scene)
    else:
        below = scores_view(metric, counts, scene)
    words = "is over" if scene.everything else f"Spam if {short_name(name)} is over"
    sweep = scene.part("cutoff", slider(cutoff, words, partial(amount, name)))
    figure(
        *blur_if_any_moves(feature),
        outcome_table(counts, metric, named=scene.has("names")),
        div(
            "controls sweep",
            menu(feature, "Spam if", short_name) if scene.everything else None,
            sweep,
            hidden=not sweep,
        ),
        view_tabs(scene, view, VIEWS, "Ways to judge the cut-off"),
        below,
        tiles(),
        key="mistakes",
    )
    return mistakes.facts(name, cutoff.value, price.value)


lesson("mistakes", play)
