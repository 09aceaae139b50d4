from core.course import Facts
from core.email_map import MOST_NEIGHBOURS
from core.prose import counted
from core.redraws import DEALS, baseline_on, deals, scores_on
from core.steps import validation
from pages.ui.drawings.peeks import envelope, flattery_chart, three_piles
from pages.ui.figure.controls import button, slider
from pages.ui.figure.markup import by, div
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import caption, headline, key, legend, readout
from pages.ui.k_chart import Series, k_chart
from pages.ui.lesson import lesson
from pages.ui.settings import Setting, free_text, one_of
from pages.ui.vote_figure import k_setting


def play() -> Facts:
    k, peeks = k_setting(validation.START_K), one_of("peeks", range(1, MOST_NEIGHBOURS + 1), 1)
    deal = Setting("deal", one_of("deal", range(DEALS), 0).value)  # sent without its stops, as nothing looks it up
    opened = free_text("opened")
    so_far = validation.read_peeks(opened.value)
    choosing, testing = deals()[deal.value]
    best_peek = by(peeks, get=lambda count: f"Best peek: {validation.peeking(count).in_words}")
    figure(
        readout(three_piles(k, deal.value, envelope(k, opened, peeks), so_far)),
        k_chart(
            k,
            [Series("validation", scores_on(choosing))],
            baseline_on(choosing),
            alt="Validation accuracy at each k, with a dot for each test score that you have peeked at.",
            height=120,
            dots=[(stop, score) for stop, score in enumerate(scores_on(testing), 1) if stop in so_far],
        ),
        div(
            "spread action-row",
            headline(counted(len(so_far), "peek")),
            caption(key("solid round accent", validation.best_seen(so_far, deal.value))),
            button("Reshuffle", sets={deal: (deal.value + 1) % DEALS, opened: "", peeks: 1}),
        ),
        div("divided", slider(peeks, f"Peeks, in {DEALS:,} reshuffles")),
        flattery_chart(peeks),
        readout(
            legend(
                key("stroke", f"Chosen on validation: {validation.honest().in_words}"),
                key("wash accent", best_peek),
            )
        ),
        key="validation",
    )
    return validation.facts(so_far, peeks.value, deal.value)


lesson("validation", play)
