from functools import partial

import numpy as np

from core.course import Facts
from core.cutoffs import Cut
from core.feature_axis import amount, short_name
from core.metrics import Ratio, baseline, confusion_at
from core.spambase import emails
from core.steps import mistakes
from core.steps.cutoff import first_cutoff, outcome
from core.steps.mistakes import DENOMINATORS, PRICES, cheapest, cost
from pages.ui.drawings.crowd import tiles
from pages.ui.drawings.lookups import blur_if_any_moves
from pages.ui.drawings.outcome_bands import band
from pages.ui.drawings.trade_offs import cost_plot, roc_plot
from pages.ui.figure.controls import button, menu, pills, play_button, row, slider
from pages.ui.figure.markup import Lookup, Node, by, div, listed, span, strong
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import beside, caption, key, readout, score
from pages.ui.lesson import lesson
from pages.ui.settings import Setting, any_number, one_of

VIEWS = {"scores": "Four scores", "curve": "Every cut-off", "price": "Set a price"}
IN_WORDS = {
    "sensitivity": "Of all the spam, how much is caught?",
    "specificity": "Of all the good email, how much is passed?",
    "precision": "Of all that is flagged, how much is spam?",
    "accuracy": f"Of all emails, how many are right? Baseline: {baseline(emails().is_spam).percent}",
}


def worked_out(ratio: Ratio) -> str:
    return ratio.formula if ratio.whole else "none: nothing is flagged"


def fraction(name: str, metric: Setting, counts: Lookup) -> Node:
    """Pressing it lights the emails that it is a share of; pressing again puts the light out."""
    return button(
        span("score-name", strong(name.capitalize()), f" {IN_WORDS[name]} "),
        span("sum", counts.map(lambda one: worked_out(getattr(one, name)))),
        sets={metric: by(metric, get=lambda lit: None if lit == name else name)},
        aria_pressed=by(metric, get=lambda lit: "true" if lit == name else "false"),
        css="live-score",
    )


def curve_view(feature: str, cutoff: Setting[float], counts: Lookup) -> Node:
    caught = score("Spam caught", counts.map(lambda one: one.sensitivity), "kind-1")
    blocked = score("Good email blocked", counts.map(lambda one: one.specificity.rest), "kind-0")
    sweep = caption("Each cut-off is one point. Sweep through them all to trace the ROC curve."), play_button(cutoff, 5)
    return beside(roc_plot(feature, counts), readout(caught, blocked), *sweep)


def price_view(feature: str, cutoff: Setting[float], counts: Lookup, price: Setting[int]) -> Node:
    best = by(price, get=partial(cheapest, feature))
    lowest = by(price, get=lambda each: f"{cost(outcome(feature, Cut(cheapest(feature, each))), each):,}")
    working = counts.map(lambda one: f" × {one.false_alarms:,} + {one.missed:,} = ")
    yours = by(price, get=lambda each: counts.map(lambda one: f"{cost(one, each):,}"))
    where = strong(best.map(partial(amount, feature)))
    return div(
        "stack",
        slider(price, "A lost good email costs", lambda each: f"{each} {'misses' if each > 1 else 'miss'}"),
        cost_plot(feature, cutoff, price),
        row(
            readout(
                span("", "Yours costs ", by(price, get=str), working, strong(yours), ". "),
                key("ring kind-2", span("", "The cheapest, over ", where, ", costs ", strong(lowest), ".")),
            ),
            button("Go to the cheapest", sets={cutoff: best}, css="primary last"),
        ),
    )


def play() -> Facts:
    view, feature = one_of("view", VIEWS, "scores"), one_of("feature", emails().features, mistakes.FIRST_FEATURE)
    name = feature.value
    cutoff = any_number("cutoff", mistakes.stops(name), first_cutoff(name))
    price = one_of("price", PRICES, PRICES[0])
    metric = one_of("metric", (None, *DENOMINATORS) if view.value == "scores" else (None,), None)
    outcomes = confusion_at(emails().column(name), emails().is_spam, np.array(cutoff.stops))
    counts = listed(cutoff, outcomes)
    if view.value == "curve":
        below = curve_view(name, cutoff, counts)
    elif view.value == "price":
        below = price_view(name, cutoff, counts, price)
    else:
        below = readout(*(fraction(each, metric, counts) for each in DENOMINATORS))
    figure(
        *blur_if_any_moves(feature),
        div("controls sweep", menu(feature, "Spam if", short_name), slider(cutoff, "is over", partial(amount, name))),
        readout(band(0, cutoff, outcomes, metric), band(1, cutoff, outcomes, metric)),
        div("views", pills(view, "Ways to judge the cut-off", VIEWS.__getitem__)),
        below,
        tiles(),
        key="mistakes",
    )
    return mistakes.facts(name, cutoff.value, price.value)


lesson("mistakes", play)
