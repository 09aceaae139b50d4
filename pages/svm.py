from core.course.lessons import Facts
from core.steps import svm
from core.steps.svm import HEIGHTS, KERNELS, START_C, START_KERNEL, START_LINE, STRICTNESSES
from pages.ui.figure import Scene, figure, switch, view_tabs
from pages.ui.runtime.settings import flag, nearest_of, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.svm import emails_view, hand_view, widest_view

VIEWS = {"hand": "By hand", "widest": "Widest road", "emails": "Emails"}


def play(scene: Scene) -> Facts:
    view, alone = one_of("view", VIEWS, "emails"), flag("supports_only")
    kernel, strictness = one_of("kernel", KERNELS, START_KERNEL), nearest_of("c", STRICTNESSES, START_C)
    left, right = one_of("left", HEIGHTS, START_LINE[0]), one_of("right", HEIGHTS, START_LINE[1])
    words = "Train on support vectors only" if scene.everything else "Keep only those with a disc"
    deleting = scene.part("alone", switch(alone, words))
    if view.value == "hand":
        parts = hand_view(left, right, scene)
    elif view.value == "widest":
        parts = [*widest_view(alone.value, scene), deleting]
    else:
        parts = [emails_view(kernel, strictness, alone.value, deleting, scene)]
    figure(view_tabs(scene, view, VIEWS), *parts, key="svm")
    return svm.facts(kernel.value, strictness.value, view.value, (left.value, right.value), alone.value)


lesson("svm", play)
