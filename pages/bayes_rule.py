from core.course.lessons import Facts
from core.datasets.spambase import LABELS, emails, word_of
from core.steps import bayes_rule
from core.steps.bayes_rule import FIRST_WORD, TERMS, Inbox
from pages.ui.figure import Child, Scene, by, div, figure_once, key, legend, span, strong
from pages.ui.figure.controls import button, menu, option, row, switch
from pages.ui.runtime.settings import Setting, flag, nearest_of, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.bayes_rule import InboxDrawing


def drawing(
    scene: Scene, word: Setting[str], prior: Setting[float], term: Setting[str], divided: Setting[bool]
) -> list[Child]:
    inbox = by(prior, get=lambda percent_spam: Inbox(word.value, percent_spam))
    drawn, said = InboxDrawing(inbox, term, scene), word_of(word.value)
    real_mix = button(
        "Use the real mix", sets={prior: bayes_rule.real_prior()}, disabled=inbox.map(lambda one: one.is_real)
    )
    words = menu(word, "Word", lambda name: f"“{word_of(name)}”")
    crowds = option(term, "likelihood", "spam"), option(term, "posterior", f"emails that say “{said}”")
    frame = row(span("control-name", "Look among"), div("pills", *crowds, role="group", aria_label="Look among"))
    division = div(
        "controls spread divided",
        switch(divided, f"Divide both scores by their total, P({said})"),
        span("", "Higher: ", strong(inbox.map(lambda one: LABELS[one.says_spam]))),
    )
    return [
        scene.part("word", div("controls spread", words, real_mix if scene.everything else None)),
        None if scene.everything else scene.part("frame", frame),
        scene.pointing("readout", drawn.readout()),
        scene.pointing("inbox", drawn.picture(prior)),
        scene.part("split", legend(key("among", "the emails you look among"), key("counted", "those you count"))),
        drawn.theorem() if scene.everything else None,
        scene.part("scores", div("stack", division, drawn.race(divided))),
    ]


def play(scene: Scene) -> Facts:
    word = one_of("word", sorted(emails().words, key=word_of), FIRST_WORD)
    prior = nearest_of("prior", bayes_rule.priors(), bayes_rule.real_prior())
    term, divided = one_of("term", TERMS, "likelihood"), flag("divide")
    figure_once(drawing, scene, word, prior, term, divided, key="bayes_rule")
    return bayes_rule.facts(word.value, prior.value, term.value, divided.value)


lesson("bayes_rule", play)
