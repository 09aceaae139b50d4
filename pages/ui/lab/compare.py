"""Part 4: every model's cross-validation score, with its interval, beside the baseline."""

from collections.abc import Callable
from html import escape
from typing import Any

import streamlit as st
from altair import LayerChart

from core.lab import memory
from core.lab.comparison import FIRST_ROWS, Comparison, Result, compare, compare_other_way, first_scores
from core.lab.contenders import BASELINE, described
from core.lab.findings import both_ways, findings, how_split, pairs_both_ways
from core.lab.study import Study
from core.wording import counted
from pages.ui.charts.exhibits import Exhibit
from pages.ui.charts.rows import intervals
from pages.ui.charts.theme import chart_card, show, themed
from pages.ui.figure.markup import Node, span, strong
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import caption, detail, headline, key, legend, readout
from pages.ui.lab.parts import finished, link_lessons, list_notes, say, section, wait_briefly
from pages.ui.lab.state import LabState
from pages.ui.runtime.jobs import TABLE_THREADS
from pages.ui.runtime.session import keep, recall
from pages.ui.runtime.turns import Length, Request

EARLY = "Early scores rest on some of the rows. The slower models join in, and the intervals narrow with each fold."


def start_first_scores(lab: LabState) -> None:
    study = lab.later("study")

    def request() -> Request:
        share = min(1, FIRST_ROWS / len(study().truth))
        return Request(lambda: first_scores(study()), memory.to_score_first(study().memory_to_train, share))

    lab.start("first_scores", None, request, usual=True)


def _many_fits(lab: LabState, fits: Callable[[Study, int], Any]) -> Callable[[], Request]:
    """`fits` is given the study, and how many models it may train at once."""
    study = lab.later("study")
    return lambda: Request(
        lambda: fits(study(), 1), study().memory_to_train // 2, Length.MANY_FITS, faster=lambda: fits(study(), 2)
    )


def compare_models(lab: LabState) -> Result | None:
    """The learner's choice, which starts as the best."""
    study = lab.study
    request = _many_fits(lab, lambda study, at_once: compare(study, TABLE_THREADS, at_once=at_once))
    lab.start("comparison", None, request, usual=True)
    wait_briefly(lab, "first_scores")
    words, card = section(4, "Compare the models")
    with words:
        say(how_split(study))
    with card:
        if not finished(lab, "comparison", "Training", _so_far):
            return None
        comparison: Comparison = lab.result("comparison")
        ranked = {_name(result): result for result in comparison.ranked}
        if not ranked:
            say(f"No model could learn from this table. {next(iter(comparison.failures.values()))}", "problem")
            return None
        main, *more = findings(study, comparison)
        with chart_card("board"):
            figure(readout(headline(main)), key="lab_board")
            chosen = _choose(ranked, comparison, main, lab.key("model", "comparison"))
            model = described(chosen.contender.id, study)
            figure(detail(strong(f"{chosen.contender.name}."), " ", about(chosen, model.description)), key="lab_chosen")
        if study.other_split:
            _both_ways(lab, chosen)
    with words:
        for sentence in more:
            say(sentence)
        say(
            "A model is worth having only if it beats the baseline, which ignores every column. "
            "The top one is picked for you; press another row if you like."
        )
        list_notes(failures(comparison))
        link_lessons("luck", model.lesson)
    return chosen


def other_way(lab: LabState, model: str) -> Result | None:
    """A model's result on known people if the test is on new ones, or the other way round, once it is in."""
    job = lab.jobs.get("other_way")
    return job.status.latest.results.get(model) if job and job.status.finished.is_set() and job.status.latest else None


def _both_ways(lab: LabState, chosen: Result) -> None:
    study, model = lab.study, chosen.contender.id
    if not other_way(lab, model):
        fits = _many_fits(
            lab, lambda study, at_once: compare_other_way(study, chosen.contender, TABLE_THREADS, at_once)
        )
        lab.start("other_way", model, fits)
    if not study.people or not finished(lab, "other_way", f"Scoring both new and known {study.people.noun}"):
        return
    if found := both_ways_exhibit(lab, model):
        with chart_card("both_ways"):
            figure(readout(headline(found.title)), key="lab_both_ways")
            show(found.spec, found.sentence)
            figure(detail(found.sentence), key="lab_gap")


def both_ways_exhibit(lab: LabState, model: str) -> Exhibit | None:
    study, comparison = lab.study, lab.result("comparison")
    pairs = pairs_both_ways(study, comparison, lab.result("other_way"), model) if other_way(lab, model) else []
    if not (pairs and study.people):
        return None
    sides = [side for pair in pairs for side in zip(("new", "known"), pair, strict=True)]
    scores = {f"{result.contender.name}, on {who}": result.score for who, result in sides}
    chart = intervals(scores, comparison.baseline.score, faint=list(scores)[study.for_new :: 2])
    return Exhibit(f"New {study.people.noun} against known ones", both_ways(study, pairs), themed(chart))


def signpost(lab: LabState) -> None:
    """A line for the top of the page, as the result arrives out of sight."""
    job, words = lab.jobs.get("comparison"), "&nbsp;"
    if job and not job.status.finished.is_set():
        words = 'The models are training. <a href="#part-4">Watch them ↓</a>'
    elif job and not job.status.error and lab.result("comparison").ranked:
        main = findings(lab.study, lab.result("comparison"))[0]
        words = f'{escape(main)} <a href="#part-4">See the comparison ↓</a>'
    st.html(f'<p class="lab-text">{words}</p>')


def _choose(ranked: dict[str, Result], comparison: Comparison, point: str, key: str) -> Result:
    """By a press on the chart or, for a keyboard, from a list."""
    chosen = recall(key, next(iter(ranked)))
    chart = f"{key}_{chosen}"  # a chart reports only a change, so each choice needs a new one

    def on_press() -> None:
        for row in recall(chart).selection.pick:
            if row["name"] in ranked:
                keep(key, row["name"])

    show(standings(comparison, ranked[chosen]), point, key=chart, on_select=on_press)
    figure(_legend(comparison), key="lab_legend")
    return ranked[st.selectbox("Your choice", ranked, key=key, persist_state="session", filter_mode=None)]


def standings(comparison: Comparison, chosen: Result | None = None) -> LayerChart:
    scores = {_name(result): result.score for result in [*comparison.ranked, comparison.baseline]}
    return intervals(
        scores, comparison.baseline.score, _name(chosen) if chosen else "", faint=[_name(comparison.baseline)]
    )


def _name(result: Result) -> str:
    return result.contender.name + (" (sample)" if result.contender.sample else "")


def measured(comparison: Comparison) -> str:
    score = comparison.baseline.score
    measure = score.measure if score.right else "Typical error (root mean square; lower is better)"
    return f"{measure} on {counted(score.rows, 'hidden row')}"


def _legend(comparison: Comparison) -> Node:
    return legend(
        span("", measured(comparison)), key("wash accent", "95% interval"), key("stroke dashed faint", "baseline")
    )


def failures(comparison: Comparison) -> list[str]:
    return [f"{name} could not learn from this table: {why}" for name, why in comparison.failures.items()]


def about(result: Result, description: str) -> str:
    contender, score = result.contender, result.score
    luck = f"its balanced accuracy is {score.range}" if score.outcomes else score.range
    text = f"{description} {score.summary}; allowing for luck, {luck}."
    if contender.sample:
        final = f"{contender.final_sample:,}" if contender.final_sample else "all the training rows"
        text += f" It is slow, so here it learns from {contender.sample:,} rows, and for the test from {final}."
    return text


def _so_far(lab: LabState) -> float:
    """The first scores, each giving way to the comparison's as that comes in."""
    first, full = (lab.result(name) or Comparison({}, 0.0) for name in ("first_scores", "comparison"))
    so_far = Comparison(first.results | full.results, full.progress)
    with st.container():
        if so_far.ranked and BASELINE in so_far.results:
            if lab.drawn[0] != (stage := (lab.serials["comparison"], first.progress, full.progress)):
                lab.drawn = stage, themed(standings(so_far))
            with chart_card("so_far"):
                figure(readout(headline("The standings so far")), key="lab_so_far")
                show(lab.drawn[1], f"{so_far.ranked[0].contender.name} leads so far.")
                figure(caption(EARLY), key="lab_narrowing")
    return so_far.progress
