import operator
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.lab.columns import guess_columns
from core.lab.look import pairs, spreads
from core.lab.look.bands import MOST_BANDS, date_bands, number_bands
from core.lab.look.survey import Survey, most_telling
from core.lab.order import ROW_ORDER
from tests.support import made_tables

RANDOM = np.random.default_rng(0)
NUMBERS = {
    "bell": RANDOM.normal(size=500).round(1),
    "long tail": RANDOM.lognormal(3, 2, 500),
    "mostly zero": np.where(RANDOM.random(500) < 0.97, 0, RANDOM.random(500)),
    "one far out": np.append(RANDOM.normal(size=499), -1e12),
    "few": RANDOM.choice([0.5, 1, 40], 500),
    "counts": RANDOM.poisson(3, 500).astype(float),
    "tiny": RANDOM.random(500) * 1e-200,
    "vast range": 10 ** RANDOM.uniform(-100, 29, 500),
    "close together": 1e12 + RANDOM.integers(0, 900, 500),
    "gaps": np.where(RANDOM.random(500) < 0.3, np.nan, RANDOM.random(500)),
    "constant": np.full(9, 7.0),
    "empty": np.full(9, np.nan),
}


def meets(cells, what):
    """A condition in words, read afresh."""
    read = pd.Timestamp if cells.dtype.kind == "M" else lambda text: float(text.replace(",", ""))
    if what == "blank":
        return cells.isna()
    if what.startswith("“"):
        return cells == what[1:-1]
    if found := re.fullmatch(r"from (.+) to (?:under|before) (.+)", what):
        return (cells >= read(found[1])) & (cells < read(found[2]))
    for pattern, compare in [(r"(?:under|before) (.+)", operator.lt), (r"(.+) or (?:more|later)", operator.ge)]:
        if found := re.fullmatch(pattern, what):
            return compare(cells, read(found[1]))
    return cells == read(what)


def check(sentence, rows, label):
    """Count what a sentence claims in the learner's own rows."""
    conditions, claim = re.search(r"[Ww]here (.+?), (the label is .+|“[^”]+” averages .+)", sentence).groups()
    holds = pd.Series(True, rows.index)
    for name, verb, what in re.findall(r"“([^”]+)” (is|contains) (.+?)(?: and |$)", conditions):
        cells = rows[name] if name in rows else rows[name.removeprefix("length of ")].str.len()
        holds &= meets(cells, what) if verb == "is" else cells.str.contains(what[1:-1], regex=False)
    here, elsewhere = rows[label][holds], rows[label][~holds]
    if sought := re.search("the label is “(.+)” in ", claim):
        assert f"” in {(here == sought[1]).sum():,} of {len(here):,} row" in claim
        assert f"against {(elsewhere == sought[1]).mean():.1%} elsewhere" in claim
    else:
        assert f"averages {here.mean():,.0f}, against {elsewhere.mean():,.0f} elsewhere" in claim


@pytest.fixture
def survey_of(study_of):
    return lambda frame, **changes: Survey(study_of(frame, **changes), frame, guess_columns(frame))


def training(survey):
    return survey.frame.iloc[survey.study.features.index[survey.study.training]]


def everything(survey):
    names = most_telling(survey)
    found = [spreads.balance(survey), *(spreads.distribution(survey, name) for name in names)]
    found += [spreads.over_time(survey)] if survey.time_column else []
    clouds = [pairs.pair(survey, names[0], other) for other in [*names[1:], survey.study.label]]
    return [(each.sentence, each.table) for each in found] + [(each.sentence, each.marks) for each in clouds]


@pytest.mark.parametrize("name", NUMBERS)
def test_every_condition_holds_in_just_the_bands_that_it_names(name):
    cells = pd.Series(NUMBERS[name])
    bands = number_bands("x", cells.to_numpy())
    assert len(bands.names) <= MOST_BANDS + 8
    assert bands.blanks == cells.isna().sum()
    for condition, held in bands.conditions().items():
        assert list(meets(cells, condition.removeprefix("“x” is "))) == [code in held for code in bands.codes]


@pytest.mark.parametrize("hours", [0, 3, 60, 900, 20_000, 1_500_000])
def test_dates_are_cut_into_periods_that_say_where_they_start(hours):
    dates = pd.Series(pd.Timestamp("1960-12-30") + pd.to_timedelta(np.linspace(0, hours, 300).round(1), "h"))
    bands = date_bands("x", dates := dates.mask(dates.index == 5))
    assert 2 <= len(bands.names) <= MOST_BANDS
    for condition, held in bands.conditions(between=False).items():
        assert list(meets(dates, condition.removeprefix("“x” is "))) == [code in held for code in bands.codes]


@pytest.mark.parametrize(("make", "label"), [(made_tables.mixed, "harassment"), (made_tables.values, "price")])
def test_every_sentence_is_true_of_the_training_rows(survey_of, make, label):
    survey = survey_of(make(700), label=label)
    (_, balance), *others = everything(survey)
    assert balance.to_numpy().sum() == len(training(survey))
    assert len(others) >= 4
    for sentence, _ in others:
        check(sentence, training(survey), label)


def test_nothing_in_the_test_set_changes_a_chart(survey_of):
    survey = survey_of(made_tables.mixed(400), label="harassment", order_by="posted")
    study, before = survey.study, everything(survey)
    study.truth[study.test] = 1 - study.truth[study.test]
    for place, name in enumerate(study.features):
        study.features.iloc[study.test, place] = study.features[name].max()
    for (said, table), (said_after, after) in zip(before, everything(replace(survey)), strict=True):
        assert said == said_after
        pd.testing.assert_frame_equal(table, after)


def test_the_telling_columns_come_first_and_noise_is_called_luck(survey_of):
    survey = survey_of(made_tables.mixed(1500), label="harassment")
    names = most_telling(survey)
    assert set(names[:3]) == {"post", "followers", "handle"}
    for name in names:
        assert ("could be luck" in spreads.distribution(survey, name).sentence) == (name in names[3:])


def test_telling_blanks_are_ranked_counted_and_named(survey_of):
    frame = made_tables.numeric(600, 4)
    frame["m3"] = frame.m3.mask(np.random.default_rng(0).random(600) < np.where(frame.label == "low", 0.85, 0.05))
    survey = survey_of(frame, label="label")
    found, rows = spreads.distribution(survey, "m3"), training(survey)
    assert most_telling(survey)[0] == "m3"
    assert found.sentence.startswith("Where “m3” is blank")
    assert found.table.loc["blank"].to_dict() == rows.label[rows.m3.isna()].value_counts().to_dict()


def test_two_columns_that_tell_only_together_are_named_together(survey_of):
    frame = made_tables.numeric(800, 3).assign(label=lambda rows: np.where(rows.m0 * rows.m1 > 0, "same", "apart"))
    survey = survey_of(frame, label="label")
    sentence = pairs.pair(survey, "m0", "m1").sentence
    assert " and “m1” is " in sentence
    assert "luck" not in sentence
    check(sentence, training(survey), "label")


@pytest.mark.parametrize(("order_by", "column"), [("year", "year"), (ROW_ORDER, "row number")])
def test_a_drift_is_found_by_years_or_by_the_order_of_the_rows(survey_of, order_by, column):
    frame = made_tables.numeric(600, 3).assign(year=2000 + np.arange(600) // 30)
    frame.loc[:199, "label"] = "low"
    survey = survey_of(frame, label="label", order_by=order_by)
    sentence = spreads.over_time(survey).sentence
    assert sentence.startswith(f"Where “{column}” is")
    check(sentence, training(survey).assign(**{"row number": lambda rows: rows.index + 1}), "label")


def test_a_pattern_among_a_few_repeated_people_is_called_luck(survey_of):
    people = made_tables.numeric(30, 4).assign(label=np.random.default_rng(0).choice(["ill", "well"], 30))
    frame = people.loc[people.index.repeat(20)].reset_index(names="patient_id")
    frame["m3"] += np.random.default_rng(1).normal(0, 0.01, len(frame))
    survey = survey_of(frame, label="label")
    assert survey.labels().repeats == pytest.approx(20)
    assert all("could be luck" in spreads.distribution(survey, name).sentence for name in survey.study.kinds)


def test_a_large_table_is_drawn_whole_in_few_marks(survey_of):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"a": random.random(40_000), "b": random.random(40_000)})
    survey = survey_of(frame.assign(label=random.choice(list("abcdefghij"), 40_000)), label="label")
    marks = pairs.pair(survey, "a", "b").marks
    assert len(marks) <= pairs.MOST_MARKS
    assert marks.rows.sum() == len(survey.study.training)


def test_the_errors_of_a_value_are_described_with_their_direction():
    truth = np.arange(100.0)
    said = pairs.predicted_against_true("y", truth, 50 + (truth - 50) / 2).sentence
    assert re.search("20.25 too high for the fifth .+ lowest .+ 19.75 too low", said)
    said = spreads.errors(truth, truth + np.append(np.full(99, 2), -30)).sentence
    assert said == "Half of the predictions are within 2 of the real value, and the worst is 30 too low."
