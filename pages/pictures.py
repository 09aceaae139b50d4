from core.course.lessons import Facts
from core.datasets.digits import SIDE
from core.steps import pictures
from pages.ui.figure import Scene, figure, view_tabs
from pages.ui.runtime.settings import free_text, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps import pictures as views

VIEWS = {name: name.capitalize() for name in ("numbers", "nearest", "weights", "move", "stencil", "shared")}


def play(scene: Scene) -> Facts:
    view, digit, shift = (
        one_of("view", VIEWS, "numbers"),
        one_of("digit", range(10), 8),
        one_of("shift", pictures.SHIFTS, 0),
    )
    row, column = one_of("row", range(SIDE, 0, -1), 2), one_of("column", range(1, SIDE + 1), 2)
    drawing = free_text("drawing", pictures.THREE if scene.everything else "", in_url=False)
    facts = pictures.facts(view.value, drawing.value, shift.value, row.value, column.value)
    drawn, shown = facts["picture"], pictures.or_example(facts["picture"])
    parts = {
        "numbers": lambda: views.as_numbers(drawing, drawn, scene),
        "nearest": lambda: views.with_neighbours(drawing, drawn, scene),
        "weights": lambda: views.with_weights(drawing, drawn, digit, scene),
        "move": lambda: views.being_moved(shown, shift, scene),
        "stencil": lambda: views.under_a_stencil(shown, shift, row, column, scene),
        "shared": lambda: views.with_shared_weights(shown, shift, scene),
    }[view.value]()
    tabs = view_tabs(scene, view, VIEWS)
    figure(tabs, *parts, key="pictures")
    return facts


lesson("pictures", play)
