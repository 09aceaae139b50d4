"""A table and a question, turned into the rows, columns and split that every model then shares."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from core.lab import memory
from core.lab.columns import Column
from core.lab.copies import copy_groups, untangled
from core.lab.dealing import Dealer, Split
from core.lab.giveaways import ROWS_JUDGED, Giveaway, find_giveaways
from core.lab.kinds import WRITTEN, Kind, holds_numbers
from core.lab.people import People, could_name_people, find_people
from core.lab.rereading import as_used
from core.lab.scores import Score, score
from core.lab.splits import TEST, shuffled
from core.lab.usable import ordered_classes, size_notes, testable, usable_features, usable_labels
from core.tables.wording import quote, quote_some
from core.wording import counted

RARE = 0.2  # of the rows: accuracy would reward ignoring a class smaller than this
NOBODY = ""


@dataclass(frozen=True)
class Task:
    """What the learner can change. `kinds` holds only the columns whose guessed kind they changed."""

    label: str
    for_classes: bool
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    known_in_time: frozenset[str] = frozenset()  # give-aways that they vouch for
    order_by: str | None = None  # dates, years or ROW_ORDER, to test on the latest rows instead of random ones
    who: str | None = None  # the column that says who a row is about, or NOBODY; None leaves it to the lab
    for_new: bool | None = None  # whether predictions will be for new people; None leaves it to the lab


@dataclass(frozen=True, eq=False)
class Study:
    """Rows are shuffled. The index of `features` is each row's position in the learner's table."""

    label: str
    classes: tuple[str, ...]  # empty when predicting a value
    kinds: dict[str, Kind]  # of the columns in use
    features: pd.DataFrame
    truth: np.ndarray  # positions in `classes`, or values
    groups: np.ndarray
    parts: np.ndarray
    ordered_by: str | None  # the column that the parts follow, or ROW_ORDER
    giveaways: dict[str, Giveaway]
    notes: tuple[str, ...]
    left_out: dict[str, str]  # columns that would otherwise be in use, and why they are not
    people: People | None
    for_new: bool  # nobody is in two parts
    other_split: Split | None

    @cached_property
    def rare(self) -> bool:
        """Whether there are two classes and the second is rare."""
        return len(self.classes) == 2 and bool(self.truth.mean() < RARE)

    @property
    def other_way(self) -> "Study | None":
        """The same training rows, cross-validated on known people instead of new ones, or the other way round."""
        return replace(self, **vars(self.other_split), other_split=None) if self.other_split else None

    @cached_property
    def sparse(self) -> bool:
        return memory.is_sparse(self.features, self.kinds)

    @cached_property
    def memory_to_train(self) -> int:
        return memory.to_train(self.features, self.kinds, len(self.classes))

    @property
    def folds(self) -> range:
        return range(1, int(self.parts.max()) + 1)

    @property
    def training(self) -> np.ndarray:
        return np.flatnonzero(self.parts != TEST)

    @property
    def test(self) -> np.ndarray:
        return np.flatnonzero(self.parts == TEST)

    def split(self, fold: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows to learn from and the rows to score. The test set is in neither."""
        others = self.parts < fold if self.ordered_by else self.parts != fold
        return np.flatnonzero((self.parts != TEST) & others), np.flatnonzero(self.parts == fold)

    def score(self, rows: np.ndarray, predicted: np.ndarray) -> Score:
        return score(self.truth[rows], predicted, self.groups[rows], self.rare)

    def named(self, *kinds: Kind) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind in kinds]


def plan(frame: pd.DataFrame, columns: Mapping[str, Column], question: Task) -> Study:
    """Raises a ValueError that says why, if the question cannot be tested on this table."""
    notes: list[str] = []
    chosen = {name: question.kinds.get(name, column.kind) for name, column in columns.items()}
    kinds = {name: chosen[name] for name in chosen if chosen[name] is not Kind.UNUSED and name != question.label}
    if not kinds:
        raise ValueError(f"There is no column to predict {quote(question.label)} from. Put at least one to use.")
    if not question.for_classes and columns[question.label].scale != 1:
        raise ValueError(
            f"The numbers in {quote(question.label)} are too large to predict: their errors could not be squared. "
            f"Write them in units of {columns[question.label].scale:g}."
        )

    frame = as_used(frame, columns, kinds, notes)
    labels = usable_labels(frame[question.label].reset_index(drop=True), question.for_classes, notes)
    strata = pd.factorize(labels)[0] if question.for_classes else np.zeros(len(labels), int)
    order = shuffled(strata)[: memory.rows_that_fit(frame, kinds, len(np.unique(strata)))]
    if len(order) < len(labels):
        notes.append(f"To fit this server's memory, the lab uses a random {len(order):,} of {len(labels):,} rows.")
    labels = labels.iloc[order]
    features = usable_features(frame[list(kinds)].iloc[labels.index].set_axis(labels.index), kinds, notes)

    # An identifier put back in use must not hide that two rows are copies.
    describing = [name for name in kinds if columns[name].kind is not Kind.UNUSED] or list(kinds)
    rows = _Rows(frame, columns, question, kinds, labels, features)
    copies = rows.copies(describing)
    study = rows.dealt(describing, copies)
    # Nor must a column that turns out to give the label away, or only to say who a row is about.
    while (rest := _still_describing(study, describing)) and rest != describing:
        describing, wider = rest, rows.copies(rest)
        if wider.max() < copies.max():
            copies, study = wider, rows.dealt(describing, wider, earlier=study)
    if with_gaps := list(study.features.columns[study.features.isna().any()]):
        notes.append(f"Blanks in {quote_some(with_gaps)} are filled with the middle value of the training rows.")
    return replace(study, notes=(*notes, *study.notes))


@dataclass(frozen=True, eq=False)
class _Rows:
    """The shuffled rows that have a label, before any is set aside or any column left out."""

    frame: pd.DataFrame
    columns: Mapping[str, Column]
    question: Task
    kinds: dict[str, Kind]
    labels: pd.Series
    features: pd.DataFrame

    def copies(self, describing: list[str]) -> np.ndarray:
        return copy_groups(self.features[describing], self._has_text(describing))

    def dealt(self, describing: list[str], groups: np.ndarray, earlier: Study | None = None) -> Study:
        """`groups` are the copies by the columns `describing`. An `earlier` deal's people and give-aways stand."""
        frame, question, kinds, labels, features = self.frame, self.question, self.kinds, self.labels, self.features
        notes: list[str] = []
        if question.for_classes:
            kept = testable(labels, groups, notes)
            labels, features, groups = labels[kept], features[kept], groups[kept]
        (classes, truth), originals = self._truth(labels), _originals(groups)
        people = (
            earlier.people
            if earlier
            else _people(frame, self.columns, question, kinds, features.iloc[originals], truth[originals])
        )
        if people and len(originals) < len(groups):
            who = frame[people.column].iloc[features.index]
            kept, groups = untangled(who, groups, features[describing], self._has_text(describing), truth)
            if not kept.all():
                notes.append(
                    f"Set aside {counted(int((~kept).sum()), 'row')} repeating a row with another "
                    f"{quote(people.column)}, or a model tested on new {people.noun} would have seen their rows."
                )
                labels, features, groups = labels[kept], features[kept], groups[kept]
            (classes, truth), originals = self._truth(labels), _originals(groups)
        notes += size_notes(groups)

        strata = truth if classes else np.zeros(len(truth), int)
        for_new = bool(people and people.sure) if question.for_new is None else question.for_new
        split, other = Dealer(frame, features.index, strata, groups, question.order_by, notes).splits(people, for_new)

        left_out, giveaways = {}, dict(earlier.giveaways) if earlier else {}
        if people and split.for_new and not people.describes and people.column in kinds.keys() - question.kinds.keys():
            left_out[people.column] = "it says who a row is about"
        judged = originals[split.parts[originals] != TEST][:ROWS_JUDGED]
        suspects = {name: kind for name, kind in kinds.items() if name not in left_out}
        giveaways |= find_giveaways(features.iloc[judged], suspects, truth[judged], split.groups[judged])
        left_out |= {name: "it gives the label away" for name in giveaways if name not in question.known_in_time}
        kinds = {name: kind for name, kind in kinds.items() if name not in left_out}
        return Study(
            question.label,
            classes,
            kinds,
            features[list(kinds)],
            truth,
            **vars(split),
            giveaways=giveaways,
            notes=tuple(notes),
            left_out=left_out,
            people=people,
            other_split=other,
        )

    def _has_text(self, names: list[str]) -> bool:
        return any(self.kinds[name] in WRITTEN for name in names)

    def _truth(self, labels: pd.Series) -> tuple[tuple[str, ...], np.ndarray]:
        if not self.question.for_classes:
            return (), labels.to_numpy()
        classes = ordered_classes(labels, holds_numbers(self.frame[self.question.label]))
        return classes, pd.Index(classes).get_indexer(labels).astype(np.int64)


def _originals(groups: np.ndarray) -> np.ndarray:
    return np.sort(np.unique(groups, return_index=True)[1])


def _still_describing(study: Study, names: list[str]) -> list[str]:
    who = study.people.column if study.people and study.people.sure and not study.people.describes else None
    return [name for name in names if name not in study.left_out and name != who]


def _people(
    frame: pd.DataFrame,
    columns: Mapping[str, Column],
    question: Task,
    kinds: Mapping[str, Kind],
    features: pd.DataFrame,
    truth: np.ndarray,
) -> People | None:
    if question.who is not None:
        return People(question.who, columns[question.who].distinct, sure=True) if question.who else None
    candidates = {
        name: column
        for name, column in columns.items()
        if name not in (question.label, question.order_by) and could_name_people(column, len(frame))
        if list(kinds) != [name]
    }
    return find_people(frame, candidates, features[[name for name in kinds if kinds[name] is Kind.NUMBER]], truth)
