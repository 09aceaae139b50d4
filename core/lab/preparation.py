"""Turning columns into numbers. Whatever is learned here (middles, scales, vocabulary) comes from training rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from core.lab.kinds import MAX_CATEGORIES, PIECES, WRITTEN, Kind
from core.lab.study import Study
from core.lab.transforms import LogLongTails, date_parts

VOCABULARY = 5_000
DATE_PARTS = 4
ROWS_SEARCHED = 200
TEXT_WEIGHT = 3  # a whole text is otherwise only as loud as one number, and models barely listen to it


@dataclass(frozen=True, eq=False)
class Prepared:
    """One split as numbers, made once and shared by every model. Features are arrays or sparse matrices."""

    preparation: ColumnTransformer
    features: Any
    truth: np.ndarray
    held_out: Any


def prepare(study: Study, learn_from: np.ndarray, held_out: np.ndarray) -> Prepared:
    preparation = build_preparation(study)
    features = preparation.fit_transform(study.features.iloc[learn_from])
    return Prepared(
        preparation, features, study.truth[learn_from], preparation.transform(study.features.iloc[held_out])
    )


def build_preparation(study: Study) -> ColumnTransformer:
    # A logarithm would bend the straight line that a value often follows.
    stretch = [LogLongTails()] if study.classes else []
    categories = OneHotEncoder(handle_unknown="ignore", max_categories=MAX_CATEGORIES)
    steps: list[tuple[str, Any, list[str] | str]] = [
        ("numbers", _filled_and_scaled([], stretch), study.named(Kind.NUMBER)),
        ("dates", _filled_and_scaled([FunctionTransformer(date_parts)], []), study.named(Kind.DATE)),
        ("categories", categories, study.named(Kind.CATEGORY)),
    ]
    steps = [step for step in steps if step[2]]
    written = study.named(*WRITTEN)
    for place, name in enumerate(written, 1):
        words = study.kinds[name] is Kind.TEXT
        pieces = PIECES[study.kinds[name]] | {"min_df": _fewest_rows(study, name)}
        vectoriser = TfidfVectorizer(sublinear_tf=True, max_features=max(50, VOCABULARY // len(written)), **pieces)
        steps.append((f"{'words' if words else 'letters'} {place}", vectoriser, name))
    weights = {step: TEXT_WEIGHT for step, _, columns in steps if isinstance(columns, str)}
    return ColumnTransformer(steps, sparse_threshold=float(study.sparse), transformer_weights=weights or None)


def spans(preparation: ColumnTransformer) -> dict[str, slice]:
    """Which of the prepared features came from each column."""
    found = {}
    for step, transformer, names in preparation.transformers_:
        block = preparation.output_indices_[step]
        if isinstance(names, str):
            found[names] = block
            continue
        if step == "categories":
            pooled = [0 if rare is None else len(rare) - 1 for rare in transformer.infrequent_categories_]
            widths = [len(seen) - fewer for seen, fewer in zip(transformer.categories_, pooled, strict=True)]
        else:
            widths = [DATE_PARTS if step == "dates" else 1] * len(names)
        ends = block.start + np.cumsum(widths)
        found |= {name: slice(end - width, end) for name, width, end in zip(names, widths, ends, strict=True)}
    return found


def _fewest_rows(study: Study, name: str) -> int:
    """How many rows a piece must be in: two, unless that could leave a fold with no pieces at all.

    A word in one row only, such as a surname, lets a model memorise that row. It also shrinks the row's other TF-IDF
    weights, which an unseen word does not, so a tree's cut-offs would all be wrong for new rows.
    """
    cut = TfidfVectorizer(**PIECES[study.kinds[name]]).build_analyzer()

    def share_a_piece(rows: np.ndarray) -> bool:
        seen: set[str] = set()
        for pieces in map(cut, study.features[name].iloc[rows[:ROWS_SEARCHED]]):
            if not seen.isdisjoint(pieces):
                return True
            seen.update(pieces)
        return False

    return 2 if all(share_a_piece(study.split(fold)[0]) for fold in study.folds) else 1


def _filled_and_scaled(before: list, after: list) -> Pipeline:
    return make_pipeline(*before, SimpleImputer(strategy="median", keep_empty_features=True), *after, StandardScaler())
