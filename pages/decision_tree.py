from functools import partial

from core.course.lessons import Facts
from core.datasets.map_cuts import held_out_baseline
from core.learn.metrics import Ratio
from core.learn.trees import Tree, leaves
from core.steps import decision_tree
from core.steps.decision_tree import DEPTHS, FIRST_CUTOFF, FIRST_CUTS, FIRST_EMAIL, computer_tree, newest, settings_for
from pages.ui.figure import Child, Node, Scene, by, div, figure_once, listed, span, strong
from pages.ui.figure.controls import button, slider, view_tabs
from pages.ui.figure.panels import caption, detail, headline, key, readout, score, tagged
from pages.ui.runtime.settings import Setting, one_of, store
from pages.ui.shared.email_map import Probe, email_legend
from pages.ui.shared.map_cuts import asked_cuts, cutoff_setting
from pages.ui.shell.lesson import lesson
from pages.ui.steps.decision_tree import at_each_cutoff, computer_cuts, cutting, depth_chart, following, leaf_under

VIEWS = {"cut": "Cut by hand", "follow": "Follow an email", "computer": "The computer's"}
EDITS = {"Turn": decision_tree.turned, "Undo": decision_tree.undone, "Purest": decision_tree.purest}


def hand_tree() -> Tree:
    return decision_tree.hand_tree(*asked_cuts(FIRST_CUTS, FIRST_CUTOFF))


def grow(leaf: str) -> None:
    store(settings_for(decision_tree.grown(hand_tree(), leaf)))


def edit(name: str) -> None:
    store(settings_for(EDITS[name](hand_tree())))


def side_by_side(scene: Scene, picture: Node, diagram: Child) -> Node:
    return div("map-and-tree few-ticks", scene.pointing("map", picture), scene.pointing("tree", div("", diagram)))


def cut_view(scene: Scene, tabs: Setting[str], tree: Tree, cutoff: Setting[float]) -> list[Child]:
    """The newest cut stands at `cutoff`, wherever it is in `tree`."""
    trees = at_each_cutoff(tree, cutoff)
    right = listed(cutoff, [f"{Ratio.of(~decision_tree.mistakes(one)).counts} right" for one in trees])
    mixed = listed(cutoff, [f"{decision_tree.newest_impurity(one):.3f}" for one in trees])
    edits = (
        scene.part("turn", button("Turn", press=partial(edit, "Turn"), aria_label="Turn the newest cut")),
        button("Undo", press=partial(edit, "Undo"), disabled=len(tree) == 1) if scene.has("leaves") else None,
        button("Purest", press=partial(edit, "Purest"), aria_label="Purest cut") if scene.everything else None,
    )
    full = "That is the most cuts. Undo one to try another."
    words = [headline(right), scene.part("impurity", span("", "Newest cut's impurity: ", strong(mixed)))]
    if scene.has("leaves") and not scene.has("impurity"):
        largest = listed(cutoff, [str(decision_tree.largest_pure_leaf(one).whole) for one in trees])
        words.append(span("", "Largest one-label box: ", strong(largest)))
    return [
        view_tabs(scene, tabs, VIEWS),
        div("spread", readout(*words), div("controls snug", *edits)),
        side_by_side(scene, *cutting(tree, cutoff, grow if scene.has("leaves") else None)),
        email_legend(key("ring", "wrong"), span("", full) if len(tree) == decision_tree.MOST_CUTS else None),
    ]


def follow_view(scene: Scene, tabs: Setting[str], tree: Tree, probe: Probe) -> list[Child]:
    leaf, ends = leaf_under(tree, probe), leaves(tree)
    verdict = by(leaf, get=lambda number: decision_tree.verdict_of(decision_tree.spam_in(tree, ends[number])))
    answers = by(leaf, get=lambda number: decision_tree.answers_to(tree, ends[number]))
    return [
        view_tabs(scene, tabs, VIEWS),
        readout(headline("Verdict: ", tagged(verdict)), span("new-email", "The new email has ", probe.in_words(), ".")),
        side_by_side(scene, *following(tree, probe, leaf)),
        caption(detail(answers)),
    ]


def computer_view(scene: Scene, tabs: Setting[str], depth: Setting[int]) -> list[Child]:
    tested = scene.has("held_out")
    training = score("Training emails", by(depth, get=lambda one: computer_tree(one).training))
    name = f"Held-out (baseline {held_out_baseline().percent})"
    held_out = score(name, by(depth, get=lambda one: computer_tree(one).held_out), "accent")
    size = by(depth, get=lambda one: f"{len(leaves(computer_tree(one).tree))} leaves")
    return [
        view_tabs(scene, tabs, VIEWS),
        readout(span("paired", training, held_out if tested else span("leaf-count", headline(size)))),
        scene.part("held_out", depth_chart(depth)) or scene.pointing("depth", slider(depth, "Depth")),
        div("charted" * tested, side_by_side(scene, *computer_cuts(depth))),
        email_legend(key("ring", "wrong")),
    ]


def play(scene: Scene) -> Facts:
    tabs, tree, depth = one_of("view", VIEWS, "cut"), hand_tree(), one_of("depth", DEPTHS, DEPTHS[0])
    probe = Probe.from_url(FIRST_EMAIL)
    view = tabs.value if scene.everything else next(filter(scene.has, VIEWS))
    show = partial(figure_once, key="decision_tree")
    if view == "cut":
        cutoffs = decision_tree.cutoffs_within(tree, newest(tree), tree[newest(tree)].feature)
        show(cut_view, scene, tabs, decision_tree.moved(tree, cutoffs[0]), cutoff_setting(settings_for(tree), cutoffs))
    elif view == "follow":
        show(follow_view, scene, tabs, tree, probe)
    else:
        show(computer_view, scene, tabs, depth)
    return decision_tree.facts(tree, view, probe.values, depth.value)


lesson("decision_tree", play)
