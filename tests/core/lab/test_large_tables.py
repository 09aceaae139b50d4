from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core.lab.comparison import FIRST_ROWS, compare, first_scores
from core.lab.contenders import contenders
from core.lab.trained import open_test_set
from tests.core.lab.unasked import printed_by_script, unasked
from tests.support import made_tables


def test_boosting_keeps_up_with_scikit_learns_default():
    numbers = np.random.default_rng(0).random((4000, 3))
    squares = (numbers * 4).astype(int).sum(axis=1) % 2  # a chessboard, which shallow trees cannot follow
    study = unasked(pd.DataFrame(numbers).add_prefix("m").assign(label=squares))
    features, truth = study.features.to_numpy(), study.truth
    default = HistGradientBoostingClassifier(random_state=0).fit(features[study.training], truth[study.training])
    tested = open_test_set(study, contenders(study)["boosting"]).test
    assert tested.value > default.score(features[study.test], truth[study.test]) - 0.01


@pytest.mark.parametrize(("model", "rows"), [("knn", 14_000), ("svm", 5_200)])
def test_the_final_model_learns_from_every_training_row(model, rows):
    study = unasked(made_tables.numeric(rows, columns=3))
    fitted = open_test_set(study, contenders(study)[model]).fitted
    assert contenders(study)[model].sample < len(study.training)
    assert (fitted.n_samples_fit_ if model == "knn" else fitted.shape_fit_[0]) == len(study.training)


def test_the_script_takes_the_comparisons_shortcuts(tmp_path, capsys):
    study = unasked(made_tables.numeric(2600, columns=50))
    quick = replace(boosting := contenders(study)["boosting"], estimator=boosting.estimator.set_params(max_iter=3))
    *_, comparison = compare(study, only=[quick])
    trained = open_test_set(study, quick)
    assert (quick.shortcuts, trained.fitted.max_bins) == ({"max_bins": 32}, 255)
    shown = comparison.ranked[0].score, trained.test
    assert printed_by_script(tmp_path, capsys, study, quick) == [str(score.right) for score in shown]


def test_many_classes_cost_folds_and_not_rows():
    study = unasked(made_tables.numeric(20_000, columns=3).assign(label=[f"c{row % 26}" for row in range(20_000)]))
    assert (len(study.truth), len(study.folds), contenders(study)["boosting"].sample) == (20_000, 2, None)
    assert len(study.split(1)[0]) > 0.79 * len(study.training)


def test_first_scores_learn_from_a_sample_and_are_scored_on_a_whole_fold():
    study = unasked(made_tables.numeric(20_000))
    result = first_scores(study).results["logistic"]
    assert np.array_equal(result.rows, study.split(1)[1])
    learnt = study.split(1)[0][study.split(1)[0] < FIRST_ROWS]
    features, truth = study.features.to_numpy(), study.truth
    plain = make_pipeline(StandardScaler(), LogisticRegression()).fit(features[learnt], truth[learnt])
    assert np.array_equal(result.predicted, plain.predict(features[result.rows]))
