from core.course.lessons import Facts
from core.datasets import sms
from core.datasets.embeddings import CELLS
from core.steps import meaning
from pages.ui.figure import Child, Scene, div, figure_once, view_tabs
from pages.ui.runtime.settings import Setting, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.meaning import message_view, pair_view, race_view, word_map

VIEWS = {"pair": "Two words", "map": "Map", "messages": "Messages", "race": "Race"}


def drawing(scene: Scene, view: Setting[str], *settings: Setting) -> list[Child]:
    word, x, y, message, examples, draw = settings
    drawings = {
        "pair": lambda: pair_view(word, scene),
        "map": lambda: word_map(x, y, scene),
        "messages": lambda: message_view(message, scene),
        "race": lambda: race_view(examples, draw, scene),
    }
    tabs = view_tabs(scene, view, VIEWS)
    return [tabs, div("stack meaning-step", *drawings[view.value]())]


def play(scene: Scene) -> Facts:
    view, word = one_of("view", VIEWS, "pair"), one_of("word", meaning.RIVALS, meaning.RIVALS[0])
    start = meaning.cell_of(meaning.ANCHOR)
    x, y = one_of("x", range(CELLS[0]), start[0]), one_of("y", range(CELLS[1]), start[1])
    message = one_of("message", sms.short_list(), meaning.FIRST_MESSAGE)
    examples = one_of("examples", meaning.SIZES, meaning.SIZES[-1])
    draw = one_of("draw", range(1, meaning.DRAWS + 1), 1)
    figure_once(drawing, scene, view, word, x, y, message, examples, draw, key="meaning")
    return meaning.facts(word.value, (x.value, y.value), message.value, examples.value)


lesson("meaning", play)
