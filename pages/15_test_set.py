from core.course import Facts
from core.email_map import Sample, course_draw
from core.steps import test_set
from pages.ui.email_map import email_legend, email_map, email_tips, training_marks, training_spokes, vote_regions
from pages.ui.figure.controls import button, slider
from pages.ui.figure.markup import Node, Table, by, div, el, listed, restyled, span
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import beside, detail, key, readout, score, tagged
from pages.ui.figure.plot import mark, note, ring
from pages.ui.k_chart import Series, k_chart
from pages.ui.lesson import lesson
from pages.ui.settings import Setting, flag, one_of
from pages.ui.vote_figure import k_setting, pips, verdict, votes_in_words


def pickable(test: Sample, pick: Setting, k: Setting[int]) -> Node:
    """The test emails, with the rings on top so that a mistake can be picked out of a crowd."""
    spots = [(x, y, {"assign": [(pick, str(email))]}) for email, (x, y) in enumerate(test.positions.tolist())]
    labelled = zip(spots, test.is_spam.tolist(), email_tips(test), strict=True)
    shapes = (mark(x, y, is_spam, "pickable", tip, does=does) for (x, y, does), is_spam, tip in labelled)
    circles = el("g", *(ring(x, y, "pickable", does=does) for x, y, does in spots))
    return el("g", *shapes, restyled(circles, Table(test_set.results().wrong).at(k), ["hidden", ""]))


def play() -> Facts:
    test, results = course_draw().test, test_set.results()
    k, revealed = k_setting(test_set.START_K), flag("revealed")
    pick = one_of("email", (*range(len(test)), None), None)
    sealed = by(revealed, get=lambda yes: not yes)
    unpicked = by(revealed, pick, get=lambda yes, email: not yes or email is None)
    # "No email" is the last stop. Whatever it looks up is hidden, so it borrows the first email's entries.
    emails = [*range(len(test)), 0]
    x, y = (listed(pick, axis) for axis in test.positions[emails].T)
    votes, truth = Table(results.votes[:, emails]).at(k, pick), listed(pick, test.is_spam[emails])
    picked = training_spokes(x, y, by(k, get=int)), ring(x, y, "picked"), mark(x, y, truth)
    prompt = by(revealed, pick, get=lambda yes, email: "Pick a ringed email" if yes and email is None else "")
    figure(
        beside(
            email_map(
                by(revealed, get=lambda yes: training_marks("small" if yes else "", tips=False)),
                el("g", pickable(test, pick, k), hidden=sealed),
                el("g", *picked, hidden=unpicked),
                under=vote_regions(k),
                over=[note(0.6, 0.93, prompt, css="prompt", hidden=prompt.map(lambda text: not text))],
                alt="Test emails on the coloured map. The ringed mistakes lie in a region of the other colour.",
                room=352,
            ),
            by(
                revealed,
                get=lambda yes: (
                    button("Show a mistake", sets={pick: by(k, pick, get=results.next_mistake)})
                    if yes
                    else button(f"Reveal the {len(test)} test emails", sets={revealed: True}, css="primary")
                ),
            ),
            readout(
                score("Training emails", listed(k, results.training)),
                div("", score("Test emails", listed(k, results.test), "accent"), hidden=sealed),
                div("", score("Baseline, on test emails", results.baseline, "faint"), hidden=sealed),
                div(
                    "stack",
                    pips(k, votes),
                    detail("This email is ", tagged(truth), ". Its neighbours vote ", votes_in_words(k, votes), ". "),
                    detail("So it is called ", *verdict(k, votes), "."),
                    hidden=unpicked,
                ),
            ),
        ),
        email_legend(key("ring", "test mistake"), span("", "Small marks: training emails", hidden=sealed)),
        k_chart(
            k,
            [Series("training", results.training, "thin"), Series("test", results.test, "accent", sealed)],
            results.baseline,
            alt="Training accuracy starts perfect at k = 1 and falls to about the level of test accuracy.",
            height=150,
        ),
        slider(k, "k"),
        key="test_set",
    )
    return test_set.facts(k.value)


lesson("test_set", play)
