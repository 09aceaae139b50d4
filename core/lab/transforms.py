"""The three preparation steps that scikit-learn lacks. Exported scripts quote them as they stand."""

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin


class LogLongTails(TransformerMixin, BaseEstimator):
    """Takes the logarithm of columns such as counts, where a few huge values would drown the rest."""

    def fit(self, numbers: np.ndarray, labels: object = None) -> "LogLongTails":
        self.long_tailed_ = (pd.DataFrame(numbers).skew().to_numpy() > 2) & (numbers.min(axis=0) >= 0)
        return self

    def transform(self, numbers: np.ndarray) -> np.ndarray:
        stretched = numbers.copy()
        stretched[:, self.long_tailed_] = np.log1p(numbers[:, self.long_tailed_].clip(min=0))
        return stretched


def date_parts(dates: pd.DataFrame) -> np.ndarray:
    """Four numbers for each date: how late it is, its month, its weekday and its hour."""
    parts = []
    for _, date in dates.items():
        parts += [date.dt.year + date.dt.day_of_year / 366, date.dt.month, date.dt.day_of_week, date.dt.hour]
    return np.column_stack(parts).astype(float)


def with_zeros(features: np.ndarray) -> np.ndarray:
    """Word counts are stored without their zeros, and boosting needs them written out."""
    return features.toarray() if hasattr(features, "toarray") else features
