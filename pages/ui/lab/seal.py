"""Part 6: the test set, sealed until the learner has chosen."""

import streamlit as st

from core.lab.comparison import Result
from core.lab.explanations import score_at
from core.lab.findings import sealed_finding
from core.lab.trained import Trained, open_test_set
from core.wording import counted
from pages.ui.charts.exhibits import Exhibit
from pages.ui.charts.rows import intervals
from pages.ui.charts.theme import chart_card, show, themed
from pages.ui.figure import detail, figure, headline, readout
from pages.ui.lab.compare import other_way
from pages.ui.lab.parts import finished, link_lessons, say, section
from pages.ui.lab.state import LabState


def open_seal(lab: LabState, chosen: Result, cutoff: float) -> bool:
    study, choice = lab.study, (chosen.contender.id, cutoff)
    test_set, openings = lab.test_set, lab.openings[lab.test_set]

    def unseal() -> None:
        lab.tested = choice
        lab.openings[test_set] += 1

    words, card = section(6, "Test it")
    with words:
        say(
            "You chose by looking at the scores above, so they flatter your choice a little. The sealed rows played no "
            "part in it. Open them once, when you have finished choosing."
        )
        link_lessons("validation")
    with card:
        stage, ready = st.container(), False
        if lab.tested:
            model, tested_cutoff = lab.tested
            result = lab.result("comparison").results[model]
            lab.start_fit("trained", lab.tested, lambda study: open_test_set(study, result.contender, tested_cutoff))
            with stage:
                if ready := finished(lab, "trained", "Training on all the unsealed rows"):
                    _show(sealed_exhibit(lab))
        if lab.tested != choice:
            with st.container(key="lab_seal", horizontal_alignment="center"):
                sealed = f"{counted(len(study.test), 'row')}, sealed"
                say("You have seen the test set. Another look is a less honest one." if openings else sealed, "lead")
                say(f"Your choice: {named(chosen.contender.name, cutoff)}.", "quiet")
                offer = "Open it again" if openings else "Open the test set"
                st.button(offer, type="secondary" if openings else "primary", on_click=unseal)
    return ready


def named(model: str, cutoff: float) -> str:
    return model + ("" if cutoff == 0.5 else f" with a cut-off of {cutoff:.2f}")


def sealed_exhibit(lab: LabState) -> Exhibit:
    trained: Trained = lab.result("trained")
    validation = score_at(lab.study, lab.result("comparison").results[trained.contender.id], trained.cutoff)
    test, baseline = trained.test, trained.baseline
    tested = f"{named(trained.contender.name, trained.cutoff)}, on {counted(test.rows, 'unseen row')}."
    tested += " The chart shows balanced accuracy." if test.outcomes else ""
    beside, finding = {"Cross-validation": validation}, sealed_finding(trained, validation)
    if other := other_way(lab, trained.contender.id):
        beside[f"Cross-validation, on {'known' if lab.study.for_new else 'new'} ones"] = other.score
    beside["Baseline, on the test set"] = baseline
    if (openings := lab.openings[lab.test_set]) > 1:
        finding += f" You have opened the test set {openings} times, so this score flatters too."
    chart = intervals({"Test set": test} | beside, baseline, faint=list(beside))
    return Exhibit(f"{test.summary} on the test set", tested, themed(chart), finding)


def _show(found: Exhibit) -> None:
    with chart_card("test"):
        figure(readout(headline(found.title), detail(found.sentence)), key="lab_test")
        show(found.spec, found.note)
        figure(detail(found.note), key="lab_tested")
