from core.course.lessons import Facts
from core.steps import neural_network
from core.steps.neural_network import KNOBS, PROBE, STARTS, STEPS, WIDTHS
from pages.ui.figure import Scene, figure, pills, view_tabs
from pages.ui.runtime.settings import one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.neural_network import Knob, by_hand, in_training, on_emails

VIEWS = {"hand": "By hand", "train": "Training", "spam": "Spam"}


def play(scene: Scene) -> Facts:
    view, neurons = one_of("view", VIEWS, "hand"), one_of("neurons", (1, 2, 3), 3)
    knobs = [Knob.from_url(str(number), spot) for number, spot in enumerate(KNOBS, 1)]
    probe = Knob.from_url("", PROBE)
    start, step, width = one_of("start", STARTS, STARTS[0]), one_of("step", STEPS, 0), one_of("width", WIDTHS, 1)
    counts = pills(neurons, "Neurons", lambda count: f"{count} neuron{'s' * (count > 1)}") if scene.everything else None
    if view.value == "hand":
        picture = by_hand(knobs[: neurons.value], probe, counts, scene)
    elif view.value == "train":
        picture = in_training(neurons.value, start, step, counts, scene)
    else:
        picture = on_emails(width, scene)
    tabs = view_tabs(scene, view, VIEWS)
    figure(tabs, picture, key="neural_network")
    spots = [knob.spot for knob in knobs]
    return neural_network.facts(view.value, spots, neurons.value, probe.spot, start.value, step.value, width.value)


lesson("neural_network", play)
