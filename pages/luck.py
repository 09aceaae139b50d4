from core.course.lessons import Facts
from core.datasets.splits import FOLDS
from core.steps import luck
from pages.ui.figure import Scene, figure, view_tabs
from pages.ui.runtime.settings import one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.luck import cross_validation, learning_curve, redraws

VIEWS = {"redraw": "Redraw the test", "folds": "Take turns", "curve": "Add examples"}


def play(scene: Scene) -> Facts:
    view, draws = one_of("view", VIEWS, "redraw"), one_of("draws", range(1, luck.DRAWS + 1), 1)
    fold, size = one_of("fold", range(1, FOLDS + 1), 1), one_of("emails", luck.sizes(), luck.sizes()[0])
    if view.value == "folds":
        parts = cross_validation(fold, scene)
    elif view.value == "curve":
        the_map, curve = learning_curve(size)
        parts = [the_map, scene.pointing("curve", curve)]
    else:
        parts = redraws(draws, scene)
    tabs = view_tabs(scene, view, VIEWS, "Experiment")
    figure(tabs, *parts, key="luck")
    return luck.facts(draws.value, fold.value, size.value)


lesson("luck", play)
