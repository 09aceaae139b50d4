from core.course.lessons import Facts
from core.datasets.email_map import TEST_SIZE
from core.steps import test_set
from pages.ui.figure import Child, Scene, by, figure_once, listed
from pages.ui.figure.controls import button, row, slider, view_tabs
from pages.ui.figure.panels import caption, halves, readout, score
from pages.ui.runtime.settings import Setting, flag, one_of
from pages.ui.shared.accuracy_chart import Series, k_chart
from pages.ui.shared.unknown_score import unknown_score
from pages.ui.shared.vote_figure import k_setting
from pages.ui.shell.lesson import lesson
from pages.ui.steps.test_set import picking_map

VIEWS = {"map": "The map", "chart": "Every k"}
SEALED = unknown_score("Test emails", "held out")


def drawing(scene: Scene, view: Setting[str], k: Setting[int], revealed: Setting[bool], pick: Setting) -> list[Child]:
    results = test_set.results()
    sealed = by(revealed, get=lambda yes: not yes)
    show: Child = None
    if view.value == "map":
        picture, *below = picking_map(k, revealed, pick, scene)
        show = button("Show a mistake", sets={pick: by(k, pick, get=test_set.next_mistake)}, hidden=sealed)
        show = scene.part("mistakes", show)
    else:
        lines = [Series("training", results.training, "thin"), Series("test", results.test, "accent", sealed)]
        alt = "The training score is perfect at k = 1, and falls as k grows."
        picture, below = k_chart(k, lines, results.baseline, alt, height=340), []
    test_score = score("Test emails", listed(k, results.test), "accent")
    reveal = button(
        f"Reveal the {TEST_SIZE} test emails", sets={revealed: True}, css="primary", hidden=by(revealed, get=bool)
    )
    scores = halves(
        score("Training emails", listed(k, results.training)),
        by(revealed, get=lambda yes: test_score if yes else SEALED) if scene.has("test") else None,
        score("Baseline, on test", results.baseline, "faint") if scene.has("reveal") else None,
    )
    return [
        view_tabs(scene, view, VIEWS),
        scene.pointing("scores", readout(scores)),
        row(
            scene.part("k", slider(k, "k")) or caption(by(k, get="Voters: k = {}".format)),
            scene.part("reveal", reveal),
            show,
        ),
        scene.pointing("map", picture),
        *below,
    ]


def play(scene: Scene) -> Facts:
    view = one_of("view", VIEWS, "map")
    k, revealed = k_setting(test_set.START_K), flag("revealed")
    pick = one_of("email", (*range(TEST_SIZE), None), None)
    figure_once(drawing, scene, view, k, revealed, pick, key="test_set")
    return test_set.facts(k.value, revealed.value, pick.value)


lesson("test_set", play)
