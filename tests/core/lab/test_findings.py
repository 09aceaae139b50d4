from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.lab.contenders import BASELINE, contenders
from core.lab.findings import both_ways, commonest_mistake, findings, how_split, pairs_both_ways, sealed_finding
from core.lab.splits import NEVER_SCORED
from core.lab.trained import open_test_set
from tests.core.lab.unasked import compared, unasked
from tests.support import made_tables


@pytest.mark.parametrize(
    ("counts", "said"),
    [
        ([[9, 0], [0, 9]], "No mistakes"),
        ([[9, 1], [2, 9]], "The commonest mistake: “b” taken for “a”"),
        ([[9, 2], [2, 9]], "One of 2 equally common mistakes: “a” taken for “b”"),
    ],
)
def test_a_tie_is_not_called_the_commonest_mistake(counts, said):
    assert commonest_mistake(np.array(counts), "ab") == said


@pytest.mark.parametrize(
    ("rows", "model", "said"),
    [(400, "logistic", "clearly beats"), (40, "cutoff", "could be luck"), (40, BASELINE, "no better than")],
)
def test_the_test_score_is_set_against_the_baseline(study_of, rows, model, said):
    study = study_of(made_tables.numeric(rows, columns=3))
    trained = open_test_set(study, contenders(study)[model])
    assert said in sealed_finding(trained, trained.test)


def test_rows_that_are_never_scored_are_not_said_to_be_in_a_fold(study_of):
    study = study_of(made_tables.numeric(100).assign(label=["a", "b"] * 50))
    assert "dealt the others into 5 folds" in how_split(study)
    fewer = replace(study, parts=np.where(study.parts == 5, NEVER_SCORED, study.parts))
    assert "dealt 64 of the others into 4 folds" in how_split(fewer)


def dated(rows, **columns):
    noise = np.random.default_rng(0).normal(size=rows)
    return pd.DataFrame({"day": pd.date_range("2022-01-01", periods=rows), "reading": noise, **columns})


def test_a_wide_gap_in_favour_of_new_people_is_put_down_to_drift_and_not_luck():
    random = np.random.default_rng(1)
    cost = np.arange(900) / 9 + random.normal(0, 3, 900)
    study = unasked(dated(900, patient_id=random.integers(1000, 1060, 900), cost=cost), "cost")
    pairs = pairs_both_ways(study, compared(study, "tree"), compared(study.other_way, "tree"), "tree")
    ((new, known),) = pairs
    assert new.score.high < known.score.low
    assert "probably drifts" in both_ways(study, pairs)
    assert "could be luck" not in both_ways(replace(study, ordered_by="day"), pairs)
    assert "drifts" not in both_ways(replace(study, ordered_by="day"), pairs)
    assert "could be luck" in both_ways(study, [(new, new)])


def test_never_saying_the_rare_class_is_scored_as_just_that():
    rows = np.arange(1000)
    frame = dated(1000, result=np.where(np.where(rows < 270, rows % 5 < 3, rows % 50 == 0), "fail", "pass"))
    study = unasked(frame, "result")
    passed = frame.result[study.features.index[study.parts > 0]] == "pass"
    assert f"“fail” would be {passed.mean():.1%} right" in " ".join(findings(study, compared(study, "tree")))


def test_a_wide_lead_over_an_outdated_baseline_is_not_called_luck():
    rows = np.arange(600)
    study = unasked(dated(600, label=np.where((rows > 150) ^ (rows % 10 == 0), "new", "old")), "label")
    comparison = compared(study, "cutoff")
    assert comparison.ranked[0].score.low > comparison.baseline.score.high
    said = " ".join(findings(study, comparison))
    assert "luck" not in said
    assert "Most rows are “new”" in said
