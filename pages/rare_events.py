from core.course.lessons import Facts
from core.steps import rare_events
from core.steps.rare_events import RATES, SKILLS, TOTAL, Predictor, events_in_words, in_a_hundred, precision, stories
from pages.ui.figure import Scene
from pages.ui.figure.controls import button
from pages.ui.figure.lookups import blur_if_any_moves, blur_if_two_move, by_one_change
from pages.ui.figure.markup import Child, div
from pages.ui.figure.mount import figure_once
from pages.ui.figure.panels import caption, detail, halves, headline, readout
from pages.ui.runtime.settings import Setting, any_number, flag, one_of
from pages.ui.shared.crowd import tiles
from pages.ui.shell.lesson import lesson
from pages.ui.steps.rare_events import IN_A_SQUARE, field, hundred_alarms, percentage, precision_plot, tree

CONTROLS = {
    "sensitivity": ("Sensitivity", SKILLS),
    "specificity": ("Specificity", SKILLS),
    "rate": ("Base rate", RATES),
}


def drawing(scene: Scene, chosen: Setting[str], started: Setting[bool], settings: list[Setting[float]]) -> list[Child]:
    story, shown = stories()[chosen.value], started.value or scene.has("answer")
    sensitivity, specificity, rate = settings
    now = Predictor(*(setting.value for setting in settings))
    predictor = by_one_change(settings, Predictor)
    counts = predictor.map(lambda one: one.counts)
    presets = (
        button(
            one.name,
            sets={chosen: name, **dict(zip(settings, one.predictor, strict=True))},
            aria_pressed="true" if one is story and one.predictor == now else "false",
        )
        for name, one in stories().items()
    )
    boxes = [scene.part(setting.name, percentage(setting, CONTROLS[setting.name][0])) for setting in settings]
    events = counts.map(lambda one: f"Of {TOTAL:,} {story.cases}, {events_in_words(one, story)}. ")
    skills = predictor.map(
        lambda one: f"It catches {one.sensitivity:.10g}% and passes {one.specificity:.10g}% of the rest. "
    )
    averages = "Counts are averages, so need not be whole." if shown else None
    title = counts.map(precision) if shown else f"How often is “{story.alarm}” right?"
    words = (headline(title), detail(events, skills, averages)) if shown or scene.has("tree") else (headline(events),)
    key = caption(f"Each square is {IN_A_SQUARE} {story.cases}.", " Alarms are in full colour." * shown)
    run = scene.part("run", div("lens", button("Run the predictor", sets={started: True}, css="primary")))
    lens = div("lens", hundred_alarms(counts), caption(counts.map(in_a_hundred))) if shown else run
    below = (
        scene.part("tree", tree(counts, story, shown)),
        scene.part("curve", precision_plot((sensitivity, specificity), rate, counts, tall=not scene.has("tree"))),
    )
    return [
        *blur_if_any_moves(chosen),
        *blur_if_two_move(*settings),
        div("controls snug", *presets) if scene.everything else None,
        halves(*boxes) if any(boxes) else None,
        readout(*words),
        scene.part("field", div("magnified", div("", field(counts, story, shown), key), lens)),
        halves(*below) if any(below) else None,
        tiles(),
    ]


def play(scene: Scene) -> Facts:
    chosen, started = one_of("story", stories(), "clicks"), flag("run")
    usual = stories()[chosen.value].predictor
    settings = [any_number(name, stops, getattr(usual, name)) for name, (_, stops) in CONTROLS.items()]
    figure_once(drawing, scene, chosen, started, settings, key="rare_events")
    return rare_events.facts(Predictor(*(setting.value for setting in settings)), chosen.value, started.value)


lesson("rare_events", play)
