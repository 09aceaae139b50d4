from core.course.lessons import Facts
from core.datasets.email_map import course_draw
from core.learn.metrics import baseline
from core.steps import logistic_regression
from core.steps.logistic_regression import CROSSINGS, RATES, START, START_RATE, STEEPNESSES, STEPS
from pages.ui.figure import Child, Scene
from pages.ui.figure.controls import button, option, pills, play_button, row, slider
from pages.ui.figure.markup import by, div, span
from pages.ui.figure.mount import figure_once
from pages.ui.figure.panels import beside, key, readout, score
from pages.ui.runtime.settings import Setting, nearest_of, one_of
from pages.ui.shared.email_map import email_legend
from pages.ui.shell.lesson import lesson
from pages.ui.steps.logistic_regression import ShownLine, colour_key, from_above, from_the_side, loss_chart


def drawing(scene: Scene, shown: ShownLine, view: Setting[str]) -> list[Child]:
    steepness, rate, step = shown.steepness, shown.rate, shown.step
    title = by(step, get=lambda count: f"Loss at step {count} " if count else "Loss of your line ")
    in_descent, by_hand = by(view, get="descent".__eq__), by(view, get="hand".__eq__)
    stages = (
        button("By hand", sets={view: "hand", step: 0}, aria_pressed=by_hand.map(lambda yes: str(yes).lower())),
        option(view, "descent", "Downhill"),
    )
    rates = div("stack", span("control-name", "Learning rate"), pills(rate, "Learning rate"), hidden=by_hand)
    steepness_row = scene.pointing("steepness", row(slider(steepness, "Sureness")))
    play_row = scene.pointing("play", row(play_button(step, 6), slider(step, "Step")))
    s_curve = scene.pointing("chart", from_the_side(scene.has("loss")))
    losses = scene.pointing("chart", loss_chart(shown, scene.has("rate"))) if shown.may_descend else None
    return [
        div(
            "stack wide-plot scores-first weighted",
            beside(
                from_above(shown, scene),
                div("pills", *stages, role="group", aria_label="Who moves the line") if scene.everything else None,
                readout(
                    scene.part("loss", span("big-number", span("score-name", title), shown.loss(), " ")),
                    score("Training emails right", shown.right()),
                    score("Baseline", baseline(course_draw().training.is_spam), "faint"),
                ),
                scene.part("curve", colour_key()),
                scene.part("rate", rates),
            ),
            scene.part("weights", shown.formula(worked=scene.has("worked") and not scene.everything)),
            email_legend(scene.part("descent", key("stroke dashed accent", "lowest loss", hidden=by_hand))),
            div("stack stage", s_curve, steepness_row, hidden=in_descent) if scene.has("curve") else None,
            div("stack stage", losses, play_row, hidden=by_hand) if losses else None,
            style=shown.style(),
        ),
    ]


def play(scene: Scene) -> Facts:
    lower, upper = nearest_of("lower", CROSSINGS, START.lower), nearest_of("upper", CROSSINGS, START.upper)
    steepness = one_of("steepness", STEEPNESSES, START.steepness)
    rate, step = one_of("rate", RATES, START_RATE), one_of("step", STEPS, 0)
    view = one_of("view", ("hand", "descent"), "descent" if step.value else "hand")
    shown = ShownLine(
        lower, upper, steepness, rate, step, scene.has("descent") or view.value == "descent" or step.value > 0
    )
    figure_once(drawing, scene, shown, view, key="logistic_regression")
    return logistic_regression.facts(shown.start, rate.value, step.value)


lesson("logistic_regression", play)
