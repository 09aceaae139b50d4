from functools import partial

from core.course.lessons import Facts
from core.datasets.email_map import tally
from core.datasets.map_cuts import held_out_baseline
from core.learn.neighbours import is_majority
from core.steps import forest
from core.steps.forest import DRAWS, OFFERS, SIZES, full_forest, map_forest
from core.wording import counted
from pages.ui.figure import Child, Node, Scene, by, div, figure_once, span, strong
from pages.ui.figure.controls import button, pills, row, slider, view_tabs
from pages.ui.figure.panels import caption, headline, key, readout, score, tagged
from pages.ui.runtime.settings import Setting, one_of, store
from pages.ui.shared.email_map import Probe, email_legend
from pages.ui.shell.lesson import lesson
from pages.ui.steps.forest import coarse_probe, first_questions, single_maps, tables, vote_map

VIEWS = {"map": "On the map", "features": "With 57 features"}


def draw_number() -> int:
    return one_of("draw", range(DRAWS), 0).value


def draw_again() -> None:
    store({"draw": (draw_number() + 1) % DRAWS})


def scores(average: object, vote: object) -> Node:
    return span(
        "",
        span("paired", score("The average tree", average, "faint"), score("Their vote", vote, "accent")),
        caption(f"On held-out emails, where the baseline gets {held_out_baseline().percent}."),
    )


def map_view(scene: Scene, draw: int, size: Setting[int], probe: Probe) -> list[Child]:
    voting, voters, votes = scene.has("singles"), map_forest(draw).voters, tables(draw)[1].at(size, *probe.spot)
    verdict = by(size, votes, get=lambda count, spam: int(is_majority(spam, count)))
    count = by(size, votes, get=lambda count, spam: tally(spam, count) if spam <= count else "")
    changed = by(size, get=lambda count: forest.changed(draw, count).percent)
    picture = scene.pointing("map", vote_map(draw, size, [probe.handle()] if voting else []))
    again = scene.part("draw", button("Draw again", press=partial(draw_again), css="primary"))
    key_to_marks = email_legend(
        key("hollow", "not drawn", hidden=by(size, get=lambda count: count > 1)),
        span("", "Stronger colour: a more one-sided vote", hidden=by(size, get=lambda count: count == 1)),
    )
    if not voting:
        title = readout(headline(f"Draw {draw + 1} of {DRAWS}"))
        return [div("spread", title, again), picture, key_to_marks]
    return [
        readout(
            span("spread", headline("Verdict: ", tagged(verdict)), span("tally", count)),
            scene.part("changed", span("", "Two draws disagree on ", strong(changed), " of held-out emails.")),
        ),
        row(scene.pointing("trees", slider(size, "Trees")), again) if scene.has("trees") else None,
        div("vote-and-trees few-ticks", picture, scene.pointing("singles", single_maps(draw, size, probe))),
        key_to_marks,
        scene.part("scores", readout(scores(by(size, get=voters.average), by(size, get=voters.score)))),
    ]


def features_view(scene: Scene, offer: Setting[int]) -> list[Child]:
    voters, openings = full_forest(offer.value)
    offers = row(span("control-name", "Features on offer"), scene.pointing("offer", pills(offer, "Features on offer")))
    return [
        readout(scores(voters.average(), voters.score())),
        offers if scene.has("offer") else None,
        div("divided", strong(f"The {SIZES[-1]} trees begin with {counted(len(openings), 'different feature')}")),
        scene.pointing("openings", first_questions(offer.value)),
    ]


def drawing(
    scene: Scene, tabs: Setting[str], view: str, draw: int, size: Setting[int], probe: Probe, offer: Setting[int]
) -> list[Child]:
    return [
        view_tabs(scene, tabs, VIEWS),
        *(map_view(scene, draw, size, probe) if view == "map" else features_view(scene, offer)),
    ]


def play(scene: Scene) -> Facts:
    tabs, draw, probe = one_of("view", VIEWS, "map"), draw_number(), coarse_probe()
    size, offer = one_of("trees", SIZES, SIZES[0]), one_of("offer", OFFERS, OFFERS[-1])
    view = tabs.value if scene.everything else "features" if scene.has("openings") else "map"
    figure_once(drawing, scene, tabs, view, draw, size, probe, offer, key="forest")
    return forest.facts(draw, size.value, probe.values, view, offer.value)


lesson("forest", play)
