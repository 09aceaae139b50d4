from functools import partial

from core.course.lessons import Facts
from core.datasets.map_cuts import CUTOFFS, held_out_baseline, training_set
from core.learn.boosting import boost
from core.learn.trees import Fork
from core.steps import boosting
from core.steps.boosting import DEPTHS, FIRST_CUTOFF, FIRST_CUTS, FIRST_DEPTH, MOST_TREES, ROUNDS, boosted, settings_for
from core.wording import counted
from pages.ui.figure import Child, Node, Scene, div, figure_once, listed, span
from pages.ui.figure.controls import button, pills, play_button, row, slider, view_tabs
from pages.ui.figure.panels import headline, readout, score
from pages.ui.runtime.settings import Setting, one_of, store
from pages.ui.shared.email_map import email_legend
from pages.ui.shared.map_cuts import asked_cuts, cutoff_setting
from pages.ui.shell.lesson import lesson
from pages.ui.steps.boosting import computer_map, hand_map, hand_trees, latest_trees, rounds_chart

VIEWS = {"hand": "Boost by hand", "computer": "The computer's"}
Hand = tuple[list[Fork], int, Setting[float]]  # the earlier trees' questions; the newest one's feature and cut-off
EDITS = {"Add a tree": boosting.added, "Turn": boosting.turned, "Undo": boosting.undone}


def hand_forks() -> list[Fork]:
    return boosting.hand_forks(*asked_cuts(FIRST_CUTS, FIRST_CUTOFF))


def edit(name: str) -> None:
    store(settings_for(EDITS[name](hand_forks())))


def picture(scene: Scene, the_map: Node, trees: Node) -> list[Child]:
    both = div("map-and-trees few-ticks", scene.pointing("map", the_map), scene.part("trees", trees))
    return [both, email_legend("Larger mark: more wrong")]


def hand_view(scene: Scene, forks: list[Fork], feature: int, cutoff: Setting[float]) -> list[Child]:
    earlier = boost(forks, *training_set())
    choices = boosting.next_stumps(earlier, feature)
    loss = listed(cutoff, [f"Loss {boosting.loss_of([*earlier, stump]):.3f}" for stump in choices])
    edits = div(
        "controls snug",
        button("Add a tree", press=partial(edit, "Add a tree"), css="primary", disabled=len(forks) + 1 == MOST_TREES),
        button("Turn", press=partial(edit, "Turn"), aria_label="Turn the newest cut"),
        button("Undo", press=partial(edit, "Undo"), disabled=not forks),
    )
    return [
        div("spread", readout(headline(loss)), scene.part("edits", edits)),
        *picture(scene, hand_map(earlier, choices, cutoff), hand_trees(earlier, choices, cutoff)),
    ]


def computer_view(scene: Scene, rounds: Setting[int], depth: Setting[int]) -> list[Child]:
    run, tested = boosted(depth.value), scene.has("chart")
    loss = listed(
        rounds, [f"Loss {run.loss(place):.3f} after {counted(one, 'round')}" for place, one in enumerate(ROUNDS)]
    )
    scores = span(
        "paired",
        score("Training emails", listed(rounds, run.training)),
        score(f"Held-out (baseline {held_out_baseline().percent})", listed(rounds, run.held_out), "accent"),
    )
    sizes = row(span("control-name", "Depth"), scene.pointing("depth", pills(depth, "Depth of each tree")))
    controls = row(
        play_button(rounds, 8), None if tested else slider(rounds, "Rounds"), sizes if scene.has("depth") else None
    )
    return [
        readout(scores if tested else headline(loss)),
        scene.pointing("play", controls),
        scene.part("chart", rounds_chart(depth.value, rounds)),
        div(
            f"stack {'charted' * tested}",
            *picture(scene, computer_map(depth.value, rounds), latest_trees(depth.value, rounds)),
        ),
    ]


def drawing(
    scene: Scene, tabs: Setting[str], hand: Hand | None, rounds: Setting[int], depth: Setting[int]
) -> list[Child]:
    return [
        view_tabs(scene, tabs, VIEWS),
        *(hand_view(scene, *hand) if hand else computer_view(scene, rounds, depth)),
    ]


def play(scene: Scene) -> Facts:
    tabs, forks = one_of("view", VIEWS, "hand"), hand_forks()
    rounds, depth = one_of("rounds", ROUNDS, 0), one_of("depth", DEPTHS, FIRST_DEPTH)
    view = tabs.value if scene.everything else "computer" if scene.has("play") else "hand"
    feature, hand = forks[-1].feature, None
    if view == "hand":
        hand = forks[:-1], feature, cutoff_setting(settings_for(forks), CUTOFFS[feature])
    figure_once(drawing, scene, tabs, hand, rounds, depth, key="boosting")
    return boosting.facts(forks, rounds.value, depth.value)


lesson("boosting", play)
