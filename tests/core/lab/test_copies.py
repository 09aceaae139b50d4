import numpy as np
import pandas as pd
import pytest

from core.lab.contenders import contenders
from core.lab.trained import open_test_set
from tests.core.lab.unasked import compared, printed_by_script, unasked


def tripled_noise():
    random = np.random.default_rng(0)
    noise = pd.DataFrame(random.normal(size=(200, 4)).round(3), columns=list("pqrs"))
    return pd.concat([noise.assign(churn=random.choice(["no", "yes"], 200))] * 3, ignore_index=True)


def with_users(frame, tag=lambda user: 7000 + 13 * user):
    return frame.assign(user_id=[tag(user) for user in np.random.default_rng(1).integers(0, 100, len(frame))])


def seen_before(study, cells):
    """How many scored rows, in the folds and the test set, have the same cell as a row that was learned from."""
    cells = np.asarray(cells)[study.features.index]
    splits = [*map(study.split, study.folds), (study.training, study.test)]
    return sum(np.isin(cells[scored], cells[learned]).sum() for learned, scored in splits)


@pytest.mark.parametrize("for_new", [None, False])
@pytest.mark.parametrize("name", ["user_id", "customer"])
def test_copies_under_different_people_are_never_on_both_sides(name, for_new):
    frame = with_users(tripled_noise(), "u{}".format).rename(columns={"user_id": name})
    study = unasked(frame, "churn", for_new=for_new)
    for way in (study, study.other_way):
        assert seen_before(way, frame.index % 200) == 0
    assert (seen_before(study, frame[name]) == 0) == (for_new is None)
    assert len(set(study.features.index % 200)) == 200
    assert f"Set aside {600 - len(study.truth)} rows" in " ".join(study.notes)


def test_noise_copied_between_people_scores_as_noise_on_the_screen_and_in_the_script(tmp_path, capsys):
    study = unasked(with_users(tripled_noise()), "churn")
    tested = open_test_set(study, contenders(study)["tree"]).test
    tree = compared(study, "tree").ranked[0]
    assert tested.low < 0.5
    assert seen_before(study, np.arange(600) % 200) == 0
    assert printed_by_script(tmp_path, capsys, study, tree.contender) == [str(tree.score.right), str(tested.right)]


@pytest.mark.parametrize("alike", [0, 0.8], ids=["unrelated columns", "related columns"])
def test_people_who_share_a_coarse_description_all_stay(alike):
    random = np.random.default_rng(0)
    usual = random.choice(list("abcd"), 900)
    cells = {name: np.where(random.random(900) < alike, usual, random.choice(list("abcd"), 900)) for name in "pqr"}
    frame = with_users(pd.DataFrame(cells).assign(churn=random.choice(["no", "yes"], 900)))
    study = unasked(frame, "churn")
    assert (len(study.truth), study.for_new, seen_before(study, frame.user_id)) == (900, True, 0)
    assert not any("repeat" in note for note in study.notes)


@pytest.mark.parametrize("arms", [1, 3])
def test_visits_that_every_patient_makes_are_not_copies(arms):
    patient, visit = np.divmod(np.arange(600), 20)
    cells = {
        "patient_id": [f"P{one}" for one in patient],
        "visit": visit,
        "day": 7 * visit,
        "dose": 5 * (patient % arms),
    }
    frame = pd.DataFrame(cells).assign(
        arm=np.array(list("abc"))[patient % arms], ill=np.random.default_rng(0).choice(["no", "yes"], 600)
    )
    study = unasked(frame, "ill")
    assert (len(study.truth), study.for_new, seen_before(study, frame.patient_id)) == (600, True, 0)


def with_refunds(frame):
    return frame.assign(refund=pd.Series(np.random.default_rng(2).uniform(5, 99, 600)).where(frame.churn == "yes"))


@pytest.mark.parametrize("people", [False, True])
def test_a_giveaway_that_is_left_out_hides_no_copies(people):
    frame = with_refunds(with_users(tripled_noise()) if people else tripled_noise())
    study = unasked(frame, "churn")
    assert (list(study.kinds), list(study.giveaways)) == (list("pqrs"), ["refund"])
    assert seen_before(study, frame.index % 200) == 0


def test_only_the_blanks_of_columns_in_use_are_said_to_be_filled():
    frame = with_refunds(tripled_noise())
    frame.loc[frame.index % 200 < 5, "p"] = np.nan
    assert "Blanks in “p” are filled" in " ".join(unasked(frame, "churn").notes)
    assert "“refund” are filled" in " ".join(unasked(frame, "churn", known_in_time=frozenset({"refund"})).notes)
