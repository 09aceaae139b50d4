from core.course.lessons import Facts
from core.datasets.spambase import MAILBOX_WORDS, word_of
from core.datasets.splits import FOLDS
from core.steps import leakage
from pages.ui.figure import Scene, figure, view_tabs
from pages.ui.runtime.settings import flag, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.leakage import repeats, scaling_leak, shortcut

VIEWS = {"shortcut": "A shortcut", "repeats": "Repeats", "scaling": "Scaling"}


def play(scene: Scene) -> Facts:
    view = one_of("view", VIEWS, "shortcut")
    kept = {word: flag(word_of(word), True) for word in MAILBOX_WORDS}
    gone = tuple(word for word, setting in kept.items() if not setting.value)
    retrained, together, leaky = flag("retrained"), flag("together"), flag("leaky")
    if view.value == "repeats":
        parts = repeats(together, one_of("fold", range(1, FOLDS + 1), 1), scene)
    elif view.value == "scaling":
        parts = scaling_leak(leaky, scene)
    else:
        parts = shortcut(kept, gone, retrained, scene)
    figure(view_tabs(scene, view, VIEWS, "Leak"), *parts, key="leakage")
    return leakage.facts(gone, retrained.value, together.value, leaky.value)


lesson("leakage", play)
