"""What a finished comparison and an opened test set mean, in sentences."""

import numpy as np

from core.lab.comparison import Comparison, beats
from core.lab.scores import Score
from core.lab.study import Study
from core.lab.trained import Trained
from core.prose import counted
from core.tables.wording import quote

LOPSIDED = 0.85


def findings(study: Study, comparison: Comparison) -> list[str]:
    """The main finding first."""
    best, baseline = comparison.ranked[0], comparison.baseline
    measure = f"gets {best.score.text} right" if study.classes else f"has a typical error of {best.score.text}"
    standing = f"{best.contender.name} {measure}, against the baseline's {baseline.score.text}."
    lopsided = bool(study.classes) and baseline.score.value >= LOPSIDED
    if beats(study, best, baseline):
        found = [standing]
        if close := [each.contender.name for each in comparison.ranked[1:] if not beats(study, best, each)]:
            found.append(f"The winner's lead over {counted(len(close), 'other model')} is small enough to be luck.")
    else:
        lead = "That lead could be luck. " if best.score.loss < baseline.score.loss else ""
        advice = "These columns may say little about the label, or there may be too few rows."
        # Even telling columns seldom lift accuracy when one class is rare.
        found = ["No model clearly beats the baseline.", f"{standing} {lead}{'' if lopsided else advice}".strip()]
    if lopsided:
        commonest = study.classes[np.bincount(study.truth[baseline.rows]).argmax()]
        found.append(f"Most rows are {quote(commonest)}, so accuracy says little. See below how the rarer rows fare.")
    return found


def sealed_finding(trained: Trained, validation: Score) -> str:
    test, (rare, caught) = trained.test, trained.rarest or ("", None)
    agrees = test.low <= validation.high and validation.low <= test.high
    lopsided = trained.baseline.value >= LOPSIDED
    return (
        f"Cross-validation gave {validation.text}. "
        + ("The two intervals overlap, so they agree. " if agrees else "That differs by more than luck usually does. ")
        + f"On more rows like these, expect {'' if test.right else 'a typical error of '}{test.range}."
        + (f" It caught {caught} of those really {quote(rare)}." if caught and lopsided else "")
    )
