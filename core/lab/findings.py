"""What the split, a finished comparison and an opened test set mean, in sentences."""

from collections.abc import Sequence

import numpy as np

from core.lab.comparison import Comparison, Result, beats
from core.lab.giveaways import Giveaway
from core.lab.people import People
from core.lab.scores import Score, best_single_guess
from core.lab.study import Study
from core.lab.trained import Trained
from core.learn.metrics import Confusion, Ratio, percent
from core.tables.wording import quote
from core.wording import counted

LOPSIDED = 0.85


def how_split(study: Study) -> str:
    sealed, folds, scored = counted(len(study.test), "row"), len(study.folds), int((study.parts > 0).sum())
    people = study.people if study.for_new else None
    whole = f" Models are scored only on {people.noun} that they have not met." if people else ""
    if study.ordered_by:
        return (
            f"The lab has sealed the latest {sealed} away as a test set, and cut the {scored:,} before them into "
            f"{folds} periods, or folds. Each in turn is predicted by models that learn only from earlier rows. That "
            f"is cross-validation, in time order.{whole}"
        )
    dealt = "the others" if scored == len(study.training) else f"{scored:,} of the others"
    return (
        f"The lab has sealed {sealed} away as a test set, and dealt {dealt} into {folds} folds. Each fold in turn is "
        f"hidden while the models learn from the rest, and then predicted. That is cross-validation.{whole}"
    )


def about_giveaway(study: Study, name: str, giveaway: Giveaway) -> str:
    feat = f"gets {percent(giveaway.score)} of the training rows right"
    feat = feat if study.classes else f"explains {percent(giveaway.score)} of how the label varies"
    if giveaway.by_blanks:
        return f"Just knowing whether {quote(name)} is blank {feat}. Such a column has often been filled in afterwards."
    return (
        f"{quote(name)} alone {feat}. A column that good has often been worked out from the label, or filled in "
        "afterwards."
    )


def about_people(people: People) -> str:
    if people.sure:
        return (
            f"The same {people.count:,} {people.noun} come up again and again in this table. "
            if people.are_named
            else f"{quote(people.column)} seems to say who or what each row is about: it has {people.count:,} values, "
            "which come up again and again. "
        ) + "A model can recognise one that it has met without learning anything that holds for a new one."
    return (
        f"Rows with the same {quote(people.column)} resemble each other, so it may say who or what each row is about. "
        "If so, a model may just be recognising them. The comparison shows the score both ways."
    )


def pairs_both_ways(study: Study, comparison: Comparison, other: Comparison, model: str) -> list[tuple[Result, Result]]:
    """Results on new people and on known ones: this model's, then those of whichever is best on known ones."""
    new, known = (comparison, other) if study.for_new else (other, comparison)
    shared = [result.contender.id for result in known.ranked if result.contender.id in new.results]
    return [(new.results[key], known.results[key]) for key in dict.fromkeys([model, *shared[:1]]) if key in shared]


def both_ways(study: Study, pairs: Sequence[tuple[Result, Result]]) -> str:
    assert study.people and study.other_split
    noun, ((new, known), *others) = study.people.noun, pairs
    said = f"{new.contender.name} scores {new.score.text} on new {noun}, and {known.score.text} on known ones."
    for new, known in others:
        said += f" The best on known ones is {known.contender.name}, with {known.score.text} against {new.score.text}."
    if _overlap(new.score, known.score):
        return f"{said} A gap of that size could be luck."
    worse = "known" if new.score.loss < known.score.loss else "new"
    its, theirs = (study, study.other_split) if study.for_new == (worse == "new") else (study.other_split, study)
    if its.ordered_by and not theirs.ordered_by:
        return f"{said} Only the score on {worse} ones is in time order, so the label probably drifts over time."
    if worse == "known":
        return f"{said} That is a wider gap than luck usually makes, but having met them is no help here."
    return f"{said} That gap comes from recognising them, which is no help with a new one."


def findings(study: Study, comparison: Comparison) -> list[str]:
    """The main finding first."""
    best, baseline = comparison.ranked[0], comparison.baseline
    standing = f"{_standing(study, best)}, against the baseline's {baseline.score.text}."
    if any(beats(study, each, baseline) for each in comparison.ranked):
        found = [_catch(study, best), standing] if study.rare else [standing]
        if close := sum(not beats(study, best, each) for each in comparison.ranked[1:]):
            found.append(f"The top model and {counted(close, 'other')} are so close that their order could be luck.")
    else:
        lead = f"{_unclear_lead(best.score, baseline.score)} " if best.score.loss < baseline.score.loss else ""
        few = study.people.noun if study.people and study.for_new else "rows"
        advice = f"These columns may say little about the label, or there may be too few {few}."
        found = ["No model clearly beats the baseline.", f"{standing} {lead}{advice}"]
    truth = study.truth[baseline.rows]  # the baseline's own guess may differ from fold to fold
    if study.rare:
        found.append(
            f"Never saying {quote(study.classes[1])} would be {Ratio.of(truth == 0).percent} right, and catch nothing. "
            "So the models are ranked by balanced accuracy: the average of the share that is caught and the share of "
            "the other rows that is let through. Each fold is scored at a cut-off that the other folds chose."
        )
    elif study.classes and np.bincount(truth).max() >= LOPSIDED * len(truth):
        commonest = study.classes[int(best_single_guess(truth))]
        found.append(f"Most rows are {quote(commonest)}, so accuracy says little. See below how the rarer rows fare.")
    return found


def _standing(study: Study, result: Result) -> str:
    name, score = result.contender.name, result.score
    if study.classes and not study.rare:
        return f"{name} gets {score.text} right"
    return f"{name} has a {score.measure.lower()} of {score.text}"


def _catch(study: Study, result: Result) -> str:
    outcomes = Confusion.of(study.truth[result.rows], result.predicted)
    return (
        f"{result.contender.name} catches {outcomes.sensitivity.counts} rows where {quote(study.label)} is "
        f"{quote(study.classes[1])} and misses {outcomes.missed:,}, "
        f"with {counted(outcomes.false_alarms, 'false alarm')}."
    )


def _unclear_lead(model: Score, baseline: Score) -> str:
    if _overlap(model, baseline):
        return "Its lead over the baseline could be luck."
    return "The baseline's guess suits these rows badly, and a better fixed guess is not clearly beaten."


def _overlap(one: Score, other: Score) -> bool:
    return one.low <= other.high and other.low <= one.high


def commonest_mistake(counts: np.ndarray, classes: Sequence[str]) -> str:
    """Of a confusion matrix, with true classes down."""
    wrong = counts - np.diag(np.diag(counts))
    if not wrong.any():
        return "No mistakes"
    (truth, verdict), *tied = np.argwhere(wrong == wrong.max())
    which = f"One of {1 + len(tied)} equally common mistakes" if tied else "The commonest mistake"
    return f"{which}: {quote(classes[truth])} taken for {quote(classes[verdict])}"


def sealed_finding(trained: Trained, validation: Score) -> str:
    test, (rare, caught) = trained.test, trained.rarest or ("", None)
    if trained.beats_baseline:
        standing = "That clearly beats the baseline."
    elif trained.drifted:
        standing = "The label has drifted and left the baseline behind. This does not clearly beat a newer fixed guess."
    elif test.loss < trained.baseline.loss:
        standing = _unclear_lead(test, trained.baseline)
    else:
        standing = "That is no better than the baseline."
    gap = "a gap that luck could explain" if _overlap(test, validation) else "a wider gap than luck usually makes"
    earlier = "the same score" if validation.text == test.text else f"{validation.text}, {gap}"
    lopsided = trained.baseline.value >= LOPSIDED
    expected = f"a {test.measure.lower()} of " if test.outcomes or not test.right else ""
    return (
        f"{standing} Cross-validation gave {earlier}. "
        + f"On more rows like these, expect {expected}{test.range}."
        + (f" It caught {caught} of those really {quote(rare)}." if caught and lopsided else "")
    )
