from core.course.lessons import Facts
from core.steps import learning
from core.steps.learning import AMOUNTS, MOST_CAPITALS, MOST_DIGITS, NEW, START, TO_LABEL, Choices
from pages.ui.figure import Scene, div, figure, view_tabs
from pages.ui.runtime.settings import Setting, free_text, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.learning import asking, counting, labelling, other_jobs, placing, teaching

VIEWS = {name: name.capitalize() for name in ("label", "count", "place", "ask", "teach", "uses")}


def play(scene: Scene) -> Facts:
    view, asked = one_of("view", VIEWS, "label"), free_text("labels").value
    labels = learning.read_labels(asked)
    picked, new = one_of("message", (*TO_LABEL, None), START.picked), one_of("new", NEW, START.new)
    digits = one_of("digits", range(MOST_DIGITS + 1), START.mark[0])
    capitals = one_of("capitals", range(MOST_CAPITALS + 1), START.mark[1])
    amount, kinds = one_of("examples", AMOUNTS, START.amount), learning.taught(labels)
    views = {
        "label": lambda: labelling(Setting("labels", asked if labels else ""), labels),
        "count": lambda: counting(picked, kinds),
        "place": lambda: placing(digits, capitals, kinds, scene),
        "ask": lambda: asking(new, kinds, scene),
        "teach": lambda: teaching(amount, scene),
        "uses": other_jobs,
    }
    figure(
        view_tabs(scene, view, VIEWS),
        scene.pointing("all", div(f"stack {view.value}-view", *views[view.value]())),
        key="learning",
    )
    return learning.facts(Choices(labels, picked.value, (digits.value, capitals.value), new.value, amount.value))


lesson("learning", play)
