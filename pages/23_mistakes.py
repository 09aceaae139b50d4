from functools import partial

import numpy as np

from core.course import Facts
from core.cutoffs import Cut
from core.feature_axis import amount, short_name
from core.metrics import Confusion, Ratio, baseline, confusion_at
from core.spambase import emails
from core.steps import mistakes
from core.steps.cutoff import first_cutoff, outcome
from core.steps.mistakes import DENOMINATORS, PRICES, cheapest, cost
from pages.ui.drawings.crowd import tiles
from pages.ui.drawings.outcome_bands import band, roc_plot
from pages.ui.figure.controls import button, menu, play_button, row, slider
from pages.ui.figure.markup import Lookup, Node, by, div, listed, span, strong
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import halves, key, readout
from pages.ui.lesson import lesson
from pages.ui.settings import Setting, any_number, one_of

IN_WORDS = {
    "sensitivity": " (recall): caught / all spam",
    "specificity": ": passed / all not spam",
    "precision": ": caught / all flagged",
    "accuracy": f": right / all (baseline {baseline(emails().is_spam).percent})",
}


def worked_out(ratio: Ratio) -> str:
    return ratio.formula if ratio.whole else "none: nothing is flagged"


def priced(counts: Confusion) -> str:
    return f" × {counts.false_alarms:,} + {counts.missed:,} = "


def fraction(name: str, metric: Setting, counts: Lookup) -> Node:
    """Pressing it lights the emails that it is a share of; pressing again puts the light out."""
    return button(
        span("score-name", strong(name.capitalize()), f"{IN_WORDS[name]} "),
        span("sum", counts.map(lambda one: worked_out(getattr(one, name)))),
        sets={metric: by(metric, get=lambda lit: None if lit == name else name)},
        aria_pressed=by(metric, get=lambda lit: "true" if lit == name else "false"),
        css="live-score",
    )


def play() -> Facts:
    feature = one_of("feature", emails().features, mistakes.FIRST_FEATURE)
    name = feature.value
    cutoff = any_number("cutoff", mistakes.stops(name), first_cutoff(name))
    price, metric = one_of("price", PRICES, PRICES[0]), one_of("metric", (None, *DENOMINATORS), None)
    outcomes = confusion_at(emails().column(name), emails().is_spam, np.array(cutoff.stops))
    counts, best = listed(cutoff, outcomes), by(price, get=partial(cheapest, name))
    best_counts = best.map(lambda value: outcome(name, Cut(value)))
    lowest = listed(price, [f"{cost(*pair):,}" for pair in zip(best_counts.values, PRICES, strict=True)])
    yours = by(price, get=lambda each: counts.map(lambda one: f"{cost(one, each):,}"))
    figure(
        div(
            "controls sweep",
            menu(feature, "Spam if", short_name),
            slider(cutoff, "is over", partial(amount, name)),
            play_button(cutoff, 5),
        ),
        readout(band(0, cutoff, outcomes, metric, best_counts), band(1, cutoff, outcomes, metric, best_counts)),
        halves(
            roc_plot(name, counts, best_counts, price),
            readout(*(fraction(score, metric, counts) for score in DENOMINATORS)),
        ),
        div(
            "divided",
            slider(price, "A lost good email costs", lambda each: f"{each} {'misses' if each > 1 else 'miss'}"),
        ),
        row(
            readout(
                span("", "Yours costs ", by(price, get=str), counts.map(priced), strong(yours), " misses. "),
                span(
                    "key",
                    key("ring kind-2", "Cheapest:"),
                    span("", "over ", strong(best.map(partial(amount, name))), ", at ", strong(lowest), " misses."),
                ),
            ),
            button("Go to the cheapest", sets={cutoff: best}, css="last"),
        ),
        tiles(),
        key="mistakes",
    )
    return mistakes.facts(name, cutoff.value, price.value)


lesson("mistakes", play)
