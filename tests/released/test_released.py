"""What learners saved or shared with a release must mean the same today. Never regenerate these files.

Commit 70d636d wrote progress_v2.json, and commit 633ea63 the others.
"""

import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from core.challenge.filters import sets, train
from core.challenge.scoreboard import entries, entry_of
from core.course.lessons import steps
from core.course.progress.names import name_in
from core.course.progress.papers import papers
from core.course.progress.review import deck
from core.course.progress.saved import read, written
from core.course.progress.study import chosen, done_steps, settings_left
from core.course.progress.walk import finding, place_in
from tests.support.screens import page_text, run_screen

HERE = Path(__file__).parent
SAVED = (HERE / "progress_v1.json").read_text(encoding="utf-8")
SAVED_V2 = (HERE / "progress_v2.json").read_text(encoding="utf-8")
LINKS = json.loads((HERE / "playground_links.json").read_text(encoding="utf-8"))
QUESTIONS = json.loads((HERE / "questions.json").read_text(encoding="utf-8"))
MODELS = {"cutoff", "knn", "naive_bayes", "logistic", "svm", "tree", "forest", "boosting"}


def test_a_version_2_file_opens_whole():
    then, today = json.loads(SAVED_V2), json.loads(written(read(SAVED_V2)))
    for part in then.keys() - {"version"}:
        assert then[part], part
        assert today[part] == then[part], part


def test_what_a_version_2_file_holds_still_counts():
    progress, voting = read(SAVED_V2), steps()["voting"]
    assert name_in(progress) == "Zoë"
    assert len(done_steps(progress)) == 4
    assert voting.beats[place_in(progress, voting)].id == "guess"
    assert finding(progress, voting, voting.beats[0]).startswith("One email makes this spot")
    assert chosen(progress, voting, voting.guess) == progress.answers["voting.guess"].id
    assert settings_left(progress, "voting") == {"k": "7", "exclamations": "3", "capitals": "120"}
    assert {item.id for item, _ in deck(progress)} >= {name for name in progress.cards if "practice." not in name}
    assert [len(paper.items) - len(paper.left) for paper in papers(progress)] == [6, 2]


@pytest.mark.parametrize(("saved", "models"), [(SAVED, MODELS), (SAVED_V2, {"knn", "network"})], ids=["1", "2"])
def test_every_saved_attempt_is_on_the_scoreboard_and_scores_the_same_again(saved, models):
    board = entries(read(saved).attempts)
    assert {entry.filter.recipe.choice.model for entry in board} == models
    for entry in board:
        assert train(entry.filter.recipe).on_validation()[entry.filter.cutoff] == entry.outcome, entry.name


@pytest.mark.parametrize("saved", [SAVED, SAVED_V2], ids=["1", "2"])
def test_the_opened_seal_scores_the_same_again(saved):
    tested = entry_of(read(saved).seal, len(sets().test))
    assert train(tested.filter.recipe).on_test(tested.filter.cutoff) == tested.outcome


@pytest.mark.parametrize("link", LINKS)
def test_a_playground_link_shows_the_same_scores(link):
    shown = page_text(run_screen("playground", **dict(parse_qsl(link))))
    assert re.findall(r"(?:Training|Held out) \d+ of \d+", shown) == LINKS[link]


def test_every_question_keeps_its_id_its_options_and_its_answer():
    today = {f"{slug}.{one.id}": one for slug, step in steps().items() for one in (step.guess, *step.checks)}
    for name, then in QUESTIONS.items():
        if name.split(".")[0] in steps():
            assert today[name].right == then["right"], name
            assert set(today[name].options) >= set(then["options"]), name
