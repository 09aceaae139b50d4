from core.course import Facts
from core.steps import unsupervised
from core.steps.unsupervised import NAMES, PLACES, START_K, STARTS
from pages.ui.drawings.clusters import Run, cluster_map, cluster_scores
from pages.ui.figure.controls import button, play_button, row, slider, switch
from pages.ui.figure.markup import by, div, span
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import detail, headline, readout, tagged
from pages.ui.lesson import lesson
from pages.ui.settings import flag, nearest_of, one_of


def play() -> Facts:
    k, labelled = one_of("k", (2, 3), START_K), flag("labels")
    starts = [
        (nearest_of(f"{name}_across", PLACES, across), nearest_of(f"{name}_up", PLACES, up))
        for name, (across, up) in zip(NAMES.lower(), STARTS[: k.value], strict=False)
    ]
    centres = tuple((across.value, up.value) for across, up in starts)
    last = len(unsupervised.moves(centres))
    step = one_of("step", range(last + 1), 0)
    run = Run(starts, centres, step)
    counts = (
        button(f"k = {count}", sets={k: count, step: 0}, aria_pressed=str(count == k.value).lower())
        for count in k.stops
    )
    onward = button(
        by(step, get=lambda number: "Next" if number < last else "Restart"),
        sets={step: by(step, get=lambda number: number + 1 if number < last else 0)},
    )
    figure(
        readout(
            span(
                "spread",
                headline(run.each("Place the centres", lambda move: move.title), " "),
                span("legend", tagged(1), tagged(0), hidden=not labelled.value),
            ),
            detail(run.each(run.starts_in_words(), lambda move: move.news)),
        ),
        cluster_map(run, labelled.value),
        div("steady", row(play_button(step, seconds=min(10, last / 2.5)), onward, slider(step, "Step"))),
        div("controls spread", switch(labelled, "Put the labels back"), div("pills", *counts)),
        cluster_scores(run, labelled.value),
        key="unsupervised",
    )
    return unsupervised.facts(centres)


lesson("unsupervised", play)
