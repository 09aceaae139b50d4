from core.course.lessons import Facts
from core.steps import regression
from core.steps.regression import KS, MASSES, START_K, START_LINE
from pages.ui.figure import Child, Scene, by, div, figure_once, key, legend, slider
from pages.ui.runtime.settings import Setting, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.regression import by_hand, card, errors_readout, fitted, guesses_readout, penguin_plot

METHODS = ("mean", "line", "least_squares", "neighbours")


def drawing(
    scene: Scene, chosen: Setting[str], short: Setting[int], long: Setting[int], k: Setting[int]
) -> list[Child]:
    methods = {
        "mean": fitted("Always the mean", regression.mean_guesses()),
        "line": by_hand(short, long),
        "least_squares": fitted("Least squares", regression.least_squares_guesses()),
        "neighbours": fitted("Neighbours", regression.neighbour_guesses(), k),
    }
    shown = methods[chosen.value]
    squared, on_show = scene.has("squares"), [stop for stop in methods if stop != "neighbours" or scene.has(stop)]
    scored = methods if scene.has("neighbours") else ("mean", "line", chosen.value)
    keys = legend(
        key("stroke", "guess"),
        key("stroke accent", "error"),
        scene.part("squares", key("wash accent", "error, squared (1 in 10 drawn)")),
    )
    cards = (card(chosen, stop, methods[stop], stop in scored) for stop in on_show)
    k_slider = scene.pointing("k", slider(k, "k"))
    return [
        errors_readout(shown, scene.has("cards")) if squared else guesses_readout(short, long),
        scene.pointing("plot", penguin_plot(shown, scene)),
        div("fixed-row", by(chosen, get=lambda method: k_slider if method == "neighbours" else keys)),
        scene.part("cards", div("methods", *cards, role="group", aria_label="Way to guess, with its typical errors")),
    ]


def play(scene: Scene) -> Facts:
    short, long = one_of("short", MASSES, START_LINE[0]), one_of("long", MASSES, START_LINE[1])
    chosen, k = one_of("method", METHODS, "line"), one_of("k", KS, START_K)
    figure_once(drawing, scene, chosen, short, long, k, key="regression")
    return regression.facts((short.value, long.value), k.value, chosen.value)


lesson("regression", play)
