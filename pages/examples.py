from functools import partial

from core.course.lessons import Facts
from core.datasets.email_map import course_draw, scales
from core.datasets.spambase import emails, word_of
from core.learn.metrics import Confusion, baseline
from core.steps import examples
from core.steps.examples import CAPITAL_LIMITS, EXCLAMATION_LIMITS, FIRST_RULE, Rule
from pages.ui.figure import Scene
from pages.ui.figure.controls import button, menu, row, switch
from pages.ui.figure.handles import Track, line_handle
from pages.ui.figure.lookups import blur_if_any_moves
from pages.ui.figure.markup import Child, NumberTable, by, div, el, restyled, strong
from pages.ui.figure.mount import figure_once
from pages.ui.figure.panels import detail, halves, headline, key, readout, score
from pages.ui.figure.plot import box, rings
from pages.ui.runtime.settings import Setting, one_of, store
from pages.ui.shared.email_map import email_legend, email_map
from pages.ui.shell.lesson import lesson
from pages.ui.steps.examples import filed, gliding_marks, spam_folder


def share(limit: float | None) -> str:
    return "no limit" if limit is None else f"{limit:g}%"


def count(limit: float | None) -> str:
    return "no limit" if limit is None else f"{limit:,}"


def mistakes(counts: Confusion) -> str:
    return f"{counts.missed} spam missed, {counts.false_alarms} good blocked"


def word_setting(name: str, default: str | None) -> Setting:
    return one_of(name, (None, *sorted(emails().words, key=word_of)), default)


def learn() -> None:
    store(examples.learnt_rule(word_setting("respelt", None).value)._asdict())


def controls(word: Setting, respelt: Setting, scene: Scene) -> Child:
    target = respelt.value or word.value
    trick = f" spam says “{examples.disguised(target)}”" if target else " choose a word first"
    words = menu(word, "Spam if it mentions", lambda name: f"“{word_of(name)}”" if name else "(no word)")
    parts = (
        scene.part("menu", words),
        scene.part(
            "trick", switch(respelt, strong("Simulation:"), trick, on=by(word, get=lambda name: name), off=None)
        ),
        scene.part("learn", button("Learn from examples", press=partial(learn), css="primary")),
    )
    return row(*parts) if any(parts) else None


def drawing(scene: Scene, word: Setting, respelt: Setting, shouting: Setting, capitals: Setting) -> list[Child]:
    training, ruled = course_draw().training, scene.has("rule")
    across, up = (
        Track(limit, scale.place([scale.high if stop is None else stop for stop in limit.stops]))
        for limit, scale in zip((shouting, capitals), scales(), strict=True)
    )
    outcomes = examples.outcomes(word.value, respelt.value)
    outcome = by(shouting, capitals, get=lambda *limits: outcomes[Rule(word.value, *limits)])
    wrong = NumberTable(examples.flags(word.value, respelt.value) != training.is_spam).at(shouting, capitals)
    positions = filed(examples.mentioning(word.value if ruled else None, respelt.value))
    scores = halves(
        score("Your rule, on these emails", outcome.map(lambda counts: counts.accuracy), "accent"),
        scene.part("baseline", score("Baseline: no filter", baseline(training.is_spam), "faint")),
    )
    opening = headline(f"{len(training)} real emails"), detail("Point at a mark, or tap it, to see its two numbers.")
    in_words = detail("Limit on “!”: ", by(shouting, get=share), ". On capitals: ", by(capitals, get=count), ".")
    limits = (
        line_handle("Line for the capitals limit", up, by(capitals, get=count), upright=False),
        line_handle("Line for the “!” limit", across, by(shouting, get=share)),
    )
    washes = (
        box(across.position, 0, 1, 1, "wash kind-1"),
        box(0, up.position, across.position, 1, "wash kind-1"),
    )
    picture = email_map(
        el("g", *washes) if ruled else None,
        scene.part("rule", restyled(rings(positions, "glides"), wrong, ["hidden", ""])),
        gliding_marks(positions),
        under=scene.part("rule", spam_folder(word.value)),
        over=[scene.part("limits", limit) for limit in limits],
        room=250,
    )
    return [
        *blur_if_any_moves(word, respelt),
        scene.pointing(
            "score", readout(scores, in_words if scene.has("limits") else None) if ruled else readout(*opening)
        ),
        controls(word, respelt, scene),
        div("with-folder" if ruled else "", scene.pointing("map", picture)),
        email_legend(
            scene.part("rule", key("ring", outcome.map(mistakes))),
            scene.part("limits", key("wash kind-1", "called spam")),
        ),
    ]


def play(scene: Scene) -> Facts:
    word, respelt = word_setting("word", FIRST_RULE.word), word_setting("respelt", None)
    shouting = one_of("exclamations", EXCLAMATION_LIMITS, FIRST_RULE.exclamations)
    capitals = one_of("capitals", CAPITAL_LIMITS, FIRST_RULE.capitals)
    figure_once(drawing, scene, word, respelt, shouting, capitals, key="examples")
    return examples.facts(Rule(word.value, shouting.value, capitals.value), respelt.value)


lesson("examples", play)
