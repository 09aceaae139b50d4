import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, load_wine

from core.datasets.spambase import DATA
from core.lab.comparison import beats, compare_other_way
from core.lab.findings import both_ways, pairs_both_ways
from core.lab.splits import TEST
from core.lab.study import NOBODY
from tests.core.lab.unasked import compared, unasked
from tests.support import made_tables
from tests.support.made_tables import visits

NAMES = [first + last for first in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo") for last in ("ard", "by", "on", "ey", "is")]


def parts_each(study, frame, column):
    return pd.Series(study.parts).groupby(frame[column].iloc[study.features.index].to_numpy()).nunique().max()


@pytest.mark.parametrize(
    ("column", "people", "each", "tag", "one_label"),
    [
        ("patient", 40, 8, "P{:02}".format, True),
        ("Subject", 12, 10, int, False),
        ("patient_id", 16, 8, int, True),
        ("participant no", 6, 30, int, True),
        ("speaker", 8, 20, NAMES.__getitem__, False),
        ("userid", 300, 2, lambda person: 7000 + 13 * person, False),
        ("k", 30, 5, int, True),
        ("wer", 30, 6, NAMES.__getitem__, True),
        ("tag", 10, 12, "x-{}".format, True),
        ("z", 400, 3, "{:x}q".format, True),
    ],
)
def test_nobody_is_on_both_sides(column, people, each, tag, one_label):
    frame = visits(column, people, each, tag, one_label).sample(frac=1, random_state=0)
    study = unasked(frame)
    assert (study.people.column, study.for_new) == (column, True)
    assert parts_each(study, frame, column) == 1
    assert list(study.kinds) == list("pqrs") or study.people.describes
    assert 0.15 < len(study.test) / len(frame) < 0.35


def test_people_numbered_class_by_class_are_found():
    frame = visits("n", tag=int)
    assert unasked(frame.assign(label=np.where(frame.n < 20, "ill", "well"))).for_new


def test_people_who_each_have_one_value_are_found():
    frame = visits("code")
    value = np.random.default_rng(0).normal(size=40).repeat(8)
    assert unasked(frame.assign(label=value)).for_new


def test_the_score_on_known_people_stands_beside_the_honest_one():
    study = unasked(visits())
    comparison = compared(study, "knn")
    *_, other = compare_other_way(study, comparison.ranked[0].contender)
    assert not beats(study, comparison.ranked[0], comparison.baseline)
    assert other.results["knn"].score.value > 0.9
    assert set(other.results["knn"].rows) == set(study.training)
    assert "gap comes from recognising them" in both_ways(study, pairs_both_ways(study, comparison, other, "knn"))


def test_people_who_recur_throughout_outrank_the_date():
    frame = visits("patient_id", tag=int)
    frame["seen"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(np.random.default_rng(0).integers(0, 300, 320), "D")
    new, known = unasked(frame), unasked(frame, for_new=False)
    assert (parts_each(new, frame, "patient_id"), new.ordered_by, new.other_way.ordered_by) == (1, None, "seen")
    assert (known.ordered_by, known.other_way.for_new) == ("seen", True)
    assert (known.other_way.parts == TEST).tolist() == (known.parts == TEST).tolist()


def test_people_who_come_and_go_are_tested_in_time_order_too():
    frame = visits().assign(seen=pd.date_range("2024-01-01", periods=320))
    study = unasked(frame)
    assert (parts_each(study, frame, "patient"), study.ordered_by) == (1, "seen")


def test_one_person_with_many_rows_does_not_switch_the_grouping_off():
    frame = visits(people=60, each=5, one_label=False)
    frame.loc[:119, "patient"] = "P00"
    assert parts_each(unasked(frame), frame, "patient") == 1


def test_a_hint_is_scored_both_ways_and_left_to_the_learner():
    frame = visits("tag", one_label=False)
    study = unasked(frame)
    assert (study.people.sure, study.for_new, study.other_way.for_new) == (False, False, True)
    assert parts_each(unasked(frame, for_new=True), frame, "tag") == 1


def test_the_learner_can_choose_or_clear_the_column():
    frame = visits().assign(ward=np.tile(list("abcdefgh"), 40))
    assert unasked(frame, who=NOBODY).people is None
    assert parts_each(unasked(frame, who="ward"), frame, "ward") == 1


def test_too_few_people_to_test_on_is_said():
    study = unasked(visits(people=4, each=20).assign(label=["ill"] * 20 + ["well"] * 60))
    assert not study.for_new
    assert "too few patients" in " ".join(study.notes)


def ordinary_tables():
    random = np.random.default_rng(0)
    plain = made_tables.numeric(400, columns=3)
    age = np.sort(random.integers(18, 70, 400))
    yield pd.read_csv(DATA / "penguins.csv")
    yield load_iris(as_frame=True).frame
    yield load_wine(as_frame=True).frame
    yield plain.assign(subject=random.choice(["Maths", "Art", "Music", "French", "Physics", "History", "Latin"], 400))
    yield plain.assign(family=random.poisson(2, 400), student=random.choice(["yes", "no"], 400))
    yield plain.assign(patient_age=age, region_id=random.integers(0, 9, 400), town=random.choice(NAMES, 400))
    yield plain.assign(dose=age, label=np.where(age + random.normal(0, 1, 400) > 40, "a", "b"))
    yield plain.assign(job=np.array(NAMES)[random.integers(0, 7, 400) + 4 * (plain.label == "high")])
    yield plain.assign(child=random.poisson(2, 400), customer=random.choice(["new", "regular", "trade", "staff"], 400))


@pytest.mark.parametrize("frame", list(ordinary_tables()))
def test_an_ordinary_column_is_no_group(frame):
    study = unasked(frame)
    assert (study.people, study.ordered_by) == (None, None)
