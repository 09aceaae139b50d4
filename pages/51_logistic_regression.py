from core.course import Facts
from core.email_map import course_draw
from core.metrics import baseline
from core.steps import logistic_regression
from core.steps.logistic_regression import CROSSINGS, RATES, START, START_RATE, STEEPNESSES, STEPS
from pages.ui.drawings.logistic import Line, colour_key, from_above, from_the_side, loss_chart
from pages.ui.email_map import email_legend
from pages.ui.figure.controls import button, pills, play_button, row, slider
from pages.ui.figure.markup import by, div, span
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import beside, caption, halves, key, readout, score
from pages.ui.lesson import lesson
from pages.ui.settings import nearest_of, one_of


def play() -> Facts:
    lower, upper = nearest_of("lower", CROSSINGS, START.lower), nearest_of("upper", CROSSINGS, START.upper)
    steepness = one_of("steepness", STEEPNESSES, START.steepness)
    rate, step = one_of("rate", RATES, START_RATE), one_of("step", STEPS, 0)
    shown = Line(lower, upper, steepness, rate, step)
    title = by(step, get=lambda count: f"Loss at step {count} " if count else "Loss of your line ")
    own_line = div(
        "fixed-row",
        div("", slider(steepness, "Steepness"), hidden=shown.descending),
        button("Back to your line", sets={step: 0}, hidden=by(step, get=lambda count: not count)),
    )
    figure(
        div(
            "stack wide-plot weighted",
            beside(
                from_above(shown),
                readout(
                    span("big-number", span("score-name", title), shown.loss(), " "),
                    score("Training emails right", shown.right()),
                    score("Baseline", baseline(course_draw().training.is_spam), "faint"),
                ),
                div("stack divided", span("control-name", "Learning rate"), pills(rate, "Learning rate")),
                colour_key(),
                caption("Each email is also a stick on the S-curve. The longer it is, the higher the cost."),
            ),
            email_legend(key("stroke", "50%"), key("stroke dashed accent", "lowest loss")),
            halves(
                div("stack", from_the_side(), own_line),
                div("stack", loss_chart(shown), row(play_button(step, seconds=6), slider(step, "Step"))),
            ),
            style=shown.style(),
        ),
        key="logistic_regression",
    )
    return logistic_regression.facts(shown.start, rate.value)


lesson("logistic_regression", play)
