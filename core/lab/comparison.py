"""Cross-validation of every contender, each fold prepared once."""

from collections import deque
from collections.abc import Callable, Collection, Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from sklearn import config_context
from threadpoolctl import threadpool_limits

from core.lab.contenders import BASELINE, Contender, contenders, decide, outputs
from core.lab.cutoffs import best_cutoff, cutoffs_by_fold
from core.lab.preparation import Prepared, prepare
from core.lab.scores import MANY_TRIES, MANY_TRIES_IF_RARE, Score, best_single_guess, clearly_better
from core.lab.splits import TEST
from core.lab.study import Study

QUICK_TO_COMPARE = 3_000  # rows
FIRST_ROWS = 6_000  # they are shuffled, so these are a random sample
QUICK_MODELS = (BASELINE, "cutoff", "naive_bayes", "logistic")


@dataclass(frozen=True, eq=False)
class Result:
    """A contender's `outputs` for rows that it had not learned from, in the folds finished so far."""

    contender: Contender
    rows: np.ndarray
    output: np.ndarray
    predicted: np.ndarray
    score: Score

    @property
    def cutoff(self) -> float:
        """The cut-off that applies until the learner moves it."""
        return self.contender.cutoff or 0.5


@dataclass(frozen=True, eq=False)
class Comparison:
    results: dict[str, Result]
    progress: float
    failures: dict[str, str] = field(default_factory=dict)  # model name: why it could not learn from this table

    @property
    def baseline(self) -> Result:
        return self.results[BASELINE]

    @property
    def ranked(self) -> list[Result]:
        """The models, best first."""
        models = [result for result in self.results.values() if result.contender.id != BASELINE]
        return sorted(models, key=lambda result: result.score.loss)


class _CallingThread(Executor):
    """Fits as the app's threads do: on one core, so that ties are broken the same way, and in little memory."""

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future:
        done: Future = Future()
        with threadpool_limits(1), config_context(working_memory=16):
            done.set_result(work(*arguments, **named))
        return done


def compare(
    study: Study, executor: Executor | None = None, only: Collection[Contender] = (), at_once: int = 2
) -> Generator[Comparison, None, None]:
    """Yields the standings after every fit; the last is complete. The test set is never touched.

    `at_once` is how many of the executor's threads to keep busy, each with a prepared fold in memory.
    """
    entered = list(only or contenders(study).values())
    yield from _standings(study, entered, study.folds, executor or _CallingThread(), at_once)


def first_scores(study: Study, executor: Executor | None = None) -> Comparison:
    """The quick models on one fold, learning from the first rows only: something to show while the comparison runs."""
    quick = [contender for contender in contenders(study).values() if contender.id in QUICK_MODELS]
    unused = (np.arange(len(study.parts)) >= FIRST_ROWS) & (study.parts != study.folds[0])
    first_rows = replace(study, parts=np.where(unused, TEST, study.parts))
    *_, standings = _standings(first_rows, quick, study.folds[:1], executor or _CallingThread(), 1)
    return standings


def _standings(
    study: Study, entered: list[Contender], folds: range, executor: Executor, at_once: int
) -> Generator[Comparison, None, None]:
    if not study.kinds:
        raise ValueError("Every column has been left out, so there is nothing to learn from.")
    results: dict[str, Result] = {}
    failures: dict[str, str] = {}
    with closing(_fits(study, entered, folds, executor, at_once)) as fits:
        for finished, (contender, fold, output) in enumerate(fits, 1):
            if isinstance(output, str):
                failures[contender.name] = output
                results.pop(contender.id, None)
            elif contender.name not in failures:
                results[contender.id] = _extended(results, contender, study, fold, output)
            in_order = {each.id: results[each.id] for each in entered if each.id in results}
            yield Comparison(in_order, finished / (len(entered) * len(folds)), {**failures})


def _fits(
    study: Study, entered: list[Contender], folds: range, executor: Executor, at_once: int
) -> Generator[tuple[Contender, int, np.ndarray | str], None, None]:
    """Each fit as it finishes. The executor is given only a few at a time, so they stop while nobody asks for more."""
    unopened = deque(folds)
    slowest_first = sorted(entered, key=lambda each: each.id == "forest")[::-1]  # the list runs from quick to slow
    ready: deque[tuple[Contender, int, Prepared]] = deque()
    running: dict[Future, tuple[Contender | None, int]] = {}
    try:
        while running or ready or unopened:
            while len(running) < 2 * at_once - 1:  # of two threads, neither waits to be given its next
                if unopened and len({task[1] for task in (*running.values(), *ready)}) < at_once:
                    fold = unopened.popleft()
                    running[executor.submit(prepare, study, *study.split(fold))] = None, fold
                elif ready:
                    running[executor.submit(_try, ready[0][0], ready[0][2], len(study.classes))] = ready[0][:2]
                    ready.popleft()
                else:
                    break
            done = wait(running, return_when=FIRST_COMPLETED).done.pop()
            contender, fold = running.pop(done)
            if contender:
                yield contender, fold, done.result()
            else:
                ready += [(each, fold, done.result()) for each in slowest_first]
    finally:
        wait([abandoned for abandoned in running if not abandoned.cancel()])  # their memory is still in use


def beats(study: Study, result: Result, rival: Result) -> bool:
    """Whether one finished result is ahead of another by more than luck."""
    rows, margin = result.rows, MANY_TRIES_IF_RARE if study.rare else MANY_TRIES
    if rival.contender.id == BASELINE and not beats_any_guess(study, rows, result.predicted, margin):
        return False
    return clearly_better(study.truth[rows], result.predicted, rival.predicted, study.groups[rows], study.rare)


def beats_any_guess(study: Study, rows: np.ndarray, predicted: np.ndarray, margin: float) -> bool:
    """The baseline's guess comes from other rows, and can be a poor one for other people or later dates."""
    truth = study.truth[rows]
    hindsight = np.full_like(truth, best_single_guess(truth))
    return clearly_better(truth, predicted, hindsight, study.groups[rows], study.rare, margin)


def usual_cutoff(study: Study, contender: Contender) -> float:
    """0.5 or, for a rare class, the cut-off that cross-validation chooses, which is run now if it has not been."""
    if contender.cutoff or not study.rare:
        return contender.cutoff or 0.5
    *_, comparison = compare(study, only=[contender])
    if comparison.failures:
        raise ValueError(comparison.failures[contender.name])
    return comparison.results[contender.id].cutoff


def compare_other_way(
    study: Study, contender: Contender, executor: Executor | None = None, at_once: int = 2
) -> Generator[Comparison, None, None]:
    """The comparison on `study.other_way`. A large table gets only this model, and the best at recognising people."""
    if other := study.other_way:
        entered = contenders(other)
        few = [entered[key] for key in (BASELINE, contender.id, "knn")]
        yield from compare(other, executor, few if len(other.truth) > QUICK_TO_COMPARE else (), at_once)


def _try(contender: Contender, prepared: Prepared, classes: int) -> np.ndarray | str:
    try:
        return outputs(contender.fit(prepared.features, prepared.truth), prepared.held_out, classes)
    except ValueError as error:
        return str(error)


def _extended(results: dict[str, Result], contender: Contender, study: Study, fold: int, output: np.ndarray) -> Result:
    rows = study.split(fold)[1]
    if so_far := results.get(contender.id):
        rows, output = np.concatenate([so_far.rows, rows]), np.concatenate([so_far.output, output])
        order = np.argsort(rows)  # folds finish in any order
        rows, output = rows[order], output[order]
    rows = next((other.rows for other in results.values() if np.array_equal(other.rows, rows)), rows)  # kept once
    predicted = decide(output)
    if study.rare and contender.id != BASELINE:
        scores, truth = output[:, 1], study.truth[rows]
        contender = replace(contender, cutoff=best_cutoff(scores, truth))
        predicted = decide(output, cutoffs_by_fold(scores, truth, study.parts[rows]))
    compact = predicted.astype(np.int16) if study.classes else predicted
    return Result(contender, rows, output, compact, study.score(rows, predicted))
