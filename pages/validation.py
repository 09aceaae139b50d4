from functools import partial

from core.course.lessons import Facts
from core.datasets.email_map import MOST_NEIGHBOURS
from core.datasets.redraws import DEALS, baseline_on, deals, scores_on
from core.steps import validation
from core.wording import counted
from pages.ui.figure import Child, Scene
from pages.ui.figure.controls import button, slider, view_tabs
from pages.ui.figure.markup import by, div, span
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import caption, detail, headline, key, legend, readout
from pages.ui.runtime.settings import Setting, one_of
from pages.ui.shared.accuracy_chart import Series, k_chart
from pages.ui.shared.vote_figure import k_setting
from pages.ui.shell.lesson import lesson
from pages.ui.steps.validation import deal_setting, envelope, opened_setting, optimism_chart, reshuffle, three_piles

VIEWS = {"seal": "Try it once", "reshuffles": f"Try it {DEALS:,} times"}


def one_deal(k: Setting[int], deal: int, opened: tuple[int, ...], scene: Scene) -> list[Child]:
    choosing, testing = deals()[deal]
    chart = k_chart(
        k,
        [Series("validation", scores_on(choosing))],
        baseline_on(choosing),
        alt="Validation accuracy at each k, with a dot for each test score that you have peeked at.",
        height=270,
        dots=[
            (stop, score) for stop, score in enumerate(scores_on(testing), 1) if stop in opened and scene.has("peeks")
        ],
        hint="Drag k" if k.value == validation.START_K else "",
    )
    peeks = div(
        "spread action-row",
        headline(counted(len(opened), "peek")),
        caption(key("solid round accent", validation.best_seen(opened, deal))),
        button("Reshuffle", press=partial(reshuffle)),
    )
    return [
        readout(three_piles(k, deal, scene.part("seal", envelope(k, opened)), opened)),
        scene.pointing("chart", chart),
        scene.part("peeks", peeks),
    ]


def many_deals(peeks: Setting[int], scene: Scene) -> list[Child]:
    def optimism(count: int) -> str:
        return f"{f'Best of {count} peeks' if count > 1 else 'One look'}: {validation.peeking(count).in_words}"

    honest = scene.part("honest", span("", f"Chosen on validation: {validation.honest().in_words}."))
    average = readout(headline(by(peeks, get=optimism)), detail(f"That is the average of {DEALS:,} tries. ", honest))
    return [
        scene.pointing("pile", average),
        optimism_chart(peeks, scene.has("honest")),
        legend(
            key("wash accent", "report the best peek"),
            scene.part("honest", key("stroke", "choose on validation, test once")),
        ),
        scene.pointing("slider", slider(peeks, "Peeks")),
    ]


def play(scene: Scene) -> Facts:
    view, peeks = one_of("view", VIEWS, "seal"), one_of("peeks", range(1, MOST_NEIGHBOURS + 1), 1)
    k, deal, opened = k_setting(validation.START_K), deal_setting(), opened_setting()
    parts = one_deal(k, deal, opened, scene) if view.value == "seal" else many_deals(peeks, scene)
    tabs = view_tabs(scene, view, VIEWS, "Experiment")
    figure(tabs, *parts, key="validation")
    return validation.facts(opened, peeks.value, deal, k.value, view.value)


lesson("validation", play)
