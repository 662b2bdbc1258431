"""The scale on which the ridge model sees each test."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import skew
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

SKEWED = 1.0
TAIL = 0.005


class LogSkewed(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Pull in each column's outermost values, and take logs where it is still skewed right."""

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        values = validate_data(self, X, dtype=float)
        self.low_, self.high_ = np.quantile(values, [TAIL, 1 - TAIL], axis=0)
        # The offset of a column that keeps its scale is NaN.
        self.offset_ = _offsets(values.clip(self.low_, self.high_))
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return rescale(validate_data(self, X, reset=False), self.low_, self.high_, self.offset_)


class LinearSpline(TransformerMixin, BaseEstimator):
    """A broken line for each column, through `n_knots` of its quantiles. Two give a straight one.

    Too much and too little of a test can both be signs of illness.
    """

    def __init__(self, n_knots: int = 2) -> None:
        self.n_knots = n_knots

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        quantiles = np.quantile(validate_data(self, X), np.linspace(0, 1, self.n_knots), axis=0)
        # Rounded results tie, and scikit-learn's splines cannot drop a repeated knot.
        self.knots_ = [np.unique(column) for column in quantiles.T]
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        columns = zip(validate_data(self, X, reset=False).T, self.knots_, strict=True)
        return np.column_stack(
            [np.interp(x, knots, peak) for x, knots in columns for peak in np.eye(len(knots))]
        )


def rescale(X: np.ndarray, low: np.ndarray, high: np.ndarray, offset: np.ndarray) -> np.ndarray:
    values, logged = np.clip(X, low, high), ~np.isnan(offset)
    values[:, logged] = np.log(values[:, logged] + offset[logged])
    return values


def _offsets(X: np.ndarray) -> np.ndarray:
    """Zero, or the smallest positive value if a column has zeros; NaN if a log would not help."""
    lowest, offsets = X.min(axis=0), np.full(X.shape[1], np.nan)
    many_valued = ((lowest < X) & (X.max(axis=0) > X)).any(axis=0)
    eligible = np.flatnonzero(many_valued & (lowest >= 0))
    values = X[:, eligible]
    offset = np.where(lowest[eligible] > 0, 0, values.min(axis=0, where=values > 0, initial=np.inf))
    before, after = skew(values), skew(np.log(values + offset))
    offsets[eligible] = np.where((before > SKEWED) & (np.abs(after) < before), offset, np.nan)
    return offsets
