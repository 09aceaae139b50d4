"""An inbox as a rectangle whose areas are probabilities, and Bayes' rule written out to match it."""

from collections.abc import Callable
from itertools import product

from core.datasets.spambase import LABELS, word_of
from core.learn.metrics import percent
from core.steps.bayes_rule import TERMS, Inbox
from core.wording import chance
from pages.ui.figure.controls import option
from pages.ui.figure.handles import Track, line_handle
from pages.ui.figure.markup import Child, Lookup, Node, by, div, span, strong
from pages.ui.figure.panels import detail, headline, readout, tagged
from pages.ui.figure.plot import along, plot
from pages.ui.figure.scene import Scene
from pages.ui.runtime.settings import Setting

NAMES = {"posterior": "posterior", "likelihood": "likelihood", "prior": "prior", "word": "total"}
FORMULAS = {"posterior": "P(spam | {})", "likelihood": "P({} | spam)", "prior": "P(spam)", "word": "P({})"}
MEANINGS = {  # the words before and after the counts
    "posterior": ("Spam makes up ", " emails that mention “{}”"),
    "likelihood": ("“{}” is in ", " spam emails"),
    "prior": ("Spam makes up ", " emails"),
    "word": ("“{}” is in ", " emails"),
}


class InboxDrawing:
    """`inbox` is a lookup over the prior. Until the good emails are split, nothing gives the posterior away."""

    def __init__(self, inbox: Lookup, term: Setting[str], scene: Scene) -> None:
        self.inbox, self.term, self.scene = inbox, term, scene
        first: Inbox = inbox.values[0]  # the prior changes neither the word nor its likelihoods
        self.word, self.likelihood = word_of(first.word), first.likelihood

    def readout(self) -> Node:
        def sentence(term: str) -> Child:
            if self._hides(term):
                return "This one comes later in the step."
            before, after = (words.format(self.word) for words in MEANINGS[term])
            return span("", before, strong(self.inbox.map(lambda one: one.counts(term))), after)

        return readout(
            headline(by(self.term, get=lambda term: span("", self._formula(term), " = ", self._value(term)))),
            detail(by(self.term, get=sentence)),
        )

    def picture(self, prior: Setting[float]) -> Node:
        heights = {"--spam": along(self._height(True)), "--good": along(self._height(False))}
        blocks = div(
            "mosaic",
            *(self._block(spam, mentions) for spam, mentions in product((True, False), repeat=2)),
            div("whole"),
            data_term=by(self.term, get=str),
            style={"--prior": self.inbox.map(lambda one: along(one.prior))} | heights,
        )
        track = Track(prior, [one.prior for one in self.inbox.values])
        value = self.inbox.map(lambda one: f"{percent(one.prior)} spam")
        alt = (
            f"The inbox, split into spam and not spam. In each, the emails that mention “{self.word}” fill the bottom."
        )
        hint = by(prior, get=lambda percent: "Drag to change the mix" if percent < 50 else "")
        handle = line_handle("Prior", track, value, hint=hint)
        over = [self.scene.part("mix", handle)]
        return plot(None, None, name="Inbox", alt=alt, height=320, under=blocks, over=over)

    def theorem(self) -> Node:
        posterior, likelihood, prior, word = (
            option(self.term, term, span("role", NAMES[term]), self._formula(term), strong(self._value(term)))
            for term in TERMS
        )
        signs = [span("sign", sign) for sign in "=×÷"]
        parts = posterior, signs[0], likelihood, signs[1], prior, signs[2], word
        return div("theorem", *parts, role="group", aria_label="Bayes' rule")

    def race(self, divided: Setting[bool]) -> Node:
        """The two labels' scores, before or after the division that makes them add up to 100%."""

        def bar(spam: bool) -> Node:
            def share(show: Callable[[float], str]) -> Lookup:
                score = self.inbox.map(lambda one: show(one.score(spam)))
                posterior = self.inbox.map(lambda one: show(one.posterior(spam)))
                return Lookup(divided, [score, posterior])

            working = percent(self.likelihood(spam)), " × ", self.inbox.map(lambda one: percent(one.share(spam)))
            division = Lookup(divided, ["", span("", " ÷ ", self._value("word"))])
            return div(
                f"runner kind-{spam:d}",
                tagged(spam),
                span("working", *working, division, " = ", strong(share(chance))),
                span("share-bar", span("", style={"width": share(along)})),
            )

        return div("race", bar(True), bar(False))

    def _block(self, spam: bool, mentions: bool) -> Node:
        words = f"{'with' if mentions else 'without'} “{self.word}”"
        count = self.inbox.map(lambda one: f"{one.emails_in(spam, mentions):,}")
        label: tuple[Child, ...] = strong(count), f" {LABELS[spam]} {words}"
        if not self._is_split(spam):
            count_all = self.inbox.map(lambda one: f"{one.emails_in(spam, True) + one.emails_in(spam, False):,}")
            label = () if mentions else (strong(count_all), f" {LABELS[spam]}")
        thin = mentions and self.likelihood(spam) < 0.13
        css = f"quarter kind-{spam:d} {'mentions' if mentions else 'lacks'} {'thin' if thin else ''}"
        return div(css, span("block-label", *label) if label else None)

    def _is_split(self, spam: bool) -> bool:
        return self.scene.has("split" if spam else "good")

    def _height(self, spam: bool) -> float:
        return self.likelihood(spam) if self._is_split(spam) else 0

    def _hides(self, term: str) -> bool:
        return not self._is_split(False) and term in ("posterior", "word")

    def _formula(self, term: str) -> str:
        return FORMULAS[term].format(self.word)

    def _value(self, term: str) -> Child:
        return "?" if self._hides(term) else self.inbox.map(lambda one: chance(one.value(term)))
