from core.course.lessons import Facts
from core.steps import fairness
from core.steps.fairness import CUTOFFS, GROUPS, USUAL
from pages.ui.figure import Child, Scene, div, figure_once, pills, row, switch
from pages.ui.runtime.settings import Setting, flag, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.fairness import STORIES, Cutoffs, footnote, piles, tally


def by_group(split: Setting[bool], own: Setting[bool], shared: Setting[int], *separate: Setting[int]) -> Cutoffs:
    return dict(zip(GROUPS, separate if split.value and own.value else [shared, shared], strict=True))


def drawing(scene: Scene, story: Setting[str], *settings: Setting) -> list[Child]:
    blind, split, own, *offered = settings
    words, cutoffs = STORIES[story.value], by_group(split, own, *offered)
    return [
        scene.part("story", div("views", pills(story, "What is being decided", lambda name: STORIES[name].name))),
        scene.pointing("tally", tally(cutoffs, split.value, blind.value, words, scene.has("precision"))),
        scene.pointing("piles", piles(cutoffs, split.value, blind.value, words)),
        row(
            scene.part("split", switch(split, "Split by group")),
            scene.part("blind", switch(blind, "Train without the four words")),
            scene.part("own", switch(own, "A cut-off each")) if split.value else None,
        ),
        footnote(words),
    ]


def play(scene: Scene) -> Facts:
    split, own, blind = flag("split", True), flag("own"), flag("blind")
    offered = [one_of(name, CUTOFFS, USUAL) for name in ("cutoff", *GROUPS)]
    figure_once(drawing, scene, one_of("story", STORIES, "email"), blind, split, own, *offered, key="fairness")
    insiders, outsiders = (cutoff.value for cutoff in by_group(split, own, *offered).values())
    return fairness.facts(insiders, outsiders, blind.value, split.value)


lesson("fairness", play)
