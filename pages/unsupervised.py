from core.course.lessons import Facts
from core.datasets.spambase import emails
from core.steps import unsupervised
from core.steps.unsupervised import LOOK, NAMES, PLACES, START_K, STARTS
from pages.ui.figure import Scene
from pages.ui.figure.controls import button, play_button, row, slider, switch, view_tabs
from pages.ui.figure.markup import Child, by, div, span
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import detail, headline, readout, tagged
from pages.ui.runtime.settings import Setting, flag, nearest_of, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.unsupervised import Run, cluster_map, cluster_scores, shop_view

VIEWS = {"clusters": "Find clusters", "shop": "More like this"}


def clusters_view(run: Run, k: Setting[int], labelled: bool, labels_switch: Child, scene: Scene) -> list[Child]:
    step, last = run.step, run.step.stops[-1]
    counts = (
        button(f"k = {count}", sets={k: count, step: 0}, aria_pressed=str(count == k.value).lower())
        for count in k.stops
    )
    onward = button(
        by(step, get=lambda number: "Next" if number < last else "Restart"),
        sets={step: by(step, get=lambda number: number + 1 if number < last else 0)},
        css="" if scene.has("play") else "primary",
    )
    if not scene.has("centres"):
        return [readout(headline(f"{len(emails()):,} emails, and no labels")), cluster_map(run, labelled, scene)]
    playing = (play_button(step, seconds=min(10, last / 2.5)), onward, slider(step, "Step"))
    return [
        readout(
            span(
                "spread",
                headline(run.each("Place the centres", lambda move: move.title), " "),
                span("legend", tagged(1), tagged(0), hidden=not labelled),
            ),
            detail(run.each(run.starts_in_words(), lambda move: move.news)),
        ),
        scene.pointing("map", cluster_map(run, labelled, scene)),
        div("steady", scene.pointing("next", row(*playing) if scene.has("play") else onward)),
        labels_switch and div("controls spread", labels_switch, div("pills", *counts) if scene.everything else None),
        scene.pointing("labels", cluster_scores(run, labelled)) if scene.has("play") else None,
    ]


def play(scene: Scene) -> Facts:
    view, k, labelled = one_of("view", VIEWS, "clusters"), one_of("k", (2, 3), START_K), flag("labels")
    starts = [
        (nearest_of(f"{name}_across", PLACES, across), nearest_of(f"{name}_up", PLACES, up))
        for name, (across, up) in zip(NAMES.lower(), STARTS[: k.value], strict=False)
    ]
    centres = tuple((across.value, up.value) for across, up in starts)
    labels_switch = scene.part("labels", switch(labelled, "Put the labels back"))
    if view.value == "shop":
        across, up = nearest_of("look_across", PLACES, LOOK[0]), nearest_of("look_up", PLACES, LOOK[1])
        parts = [*shop_view(across, up, labelled.value, scene), labels_switch]
        facts = unsupervised.facts(centres, look=(across.value, up.value))
    else:
        step = one_of("step", range(len(unsupervised.moves(centres)) + 1), 0)
        parts = clusters_view(Run(starts, centres, step), k, labelled.value, labels_switch, scene)
        facts = unsupervised.facts(centres, step.value, labelled.value)
    tabs = view_tabs(scene, view, VIEWS)
    figure(tabs, *parts, key="unsupervised")
    return facts


lesson("unsupervised", play)
