"""The papers' own preparation, in which held-out rows take part. Never use it for a new model."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import train_test_split

from bloodbook.evaluate.crossval import FoldFit, fit_fold
from bloodbook.parameters import Parameters
from bloodbook.pipelines.suite import ModelSuite
from bloodbook.preprocess.columns import DropSparse, Standardise
from bloodbook.preprocess.impute import MedianOrMode
from bloodbook.preprocess.published import clean_by_group
from bloodbook.preprocess.ranking import ForestRanking
from bloodbook.preprocess.resample import bounded_smote_tomek

TEST_SHARE = 0.2


@dataclass(frozen=True)
class Split:
    """Standardised rows. A real row keeps its index, and a synthetic one has a negative index."""

    X_train: pd.DataFrame
    X_test: pd.DataFrame
    y_train: np.ndarray
    y_test: np.ndarray
    scaler: Standardise


def without_sparse(X: pd.DataFrame, settings: Parameters) -> pd.DataFrame:
    return X.loc[:, DropSparse(max_missing=settings.max_missing).fit(X).get_support()]


def impute_all_rows(X: pd.DataFrame, settings: Parameters) -> pd.DataFrame:
    dense = without_sparse(X, settings)
    return MedianOrMode().set_output(transform="pandas").fit_transform(dense)


def resample_then_split(X: pd.DataFrame, y: np.ndarray, settings: Parameters) -> Split:
    cleaned = clean_by_group(without_sparse(X, settings), y, settings.fence, settings.n_neighbors)
    scaler = Standardise().set_output(transform="pandas").fit(cleaned)
    balanced, labels = smote_tomek(scaler.transform(cleaned), y, settings.seed)
    X_train, X_test, y_train, y_test = train_test_split(
        balanced, labels, test_size=TEST_SHARE, stratify=labels, random_state=settings.seed
    )
    return Split(X_train, X_test, y_train, y_test, scaler)


def split_then_resample(X: pd.DataFrame, y: np.ndarray, settings: Parameters) -> Split:
    cleaned = clean_by_group(without_sparse(X, settings), y, settings.fence, settings.n_neighbors)
    X_train, X_test, y_train, y_test = train_test_split(
        cleaned, y, test_size=TEST_SHARE, stratify=y, random_state=settings.seed
    )
    scaler = Standardise().set_output(transform="pandas").fit(X_train)
    balanced, labels = smote_tomek(scaler.transform(X_train), y_train, settings.seed)
    return Split(balanced, scaler.transform(X_test), labels, y_test, scaler)


def smote_tomek(X: pd.DataFrame, y: np.ndarray, seed: int) -> tuple[pd.DataFrame, np.ndarray]:
    sampler = bounded_smote_tomek(seed)
    rows, labels = sampler.fit_resample(X.to_numpy(), y)
    # SMOTE appends its rows, and there are never more of them than real ones.
    index = np.concatenate([X.index, -1 - np.arange(len(X))])[sampler.tomek_.sample_indices_]
    return pd.DataFrame(rows, index, X.columns), labels


def rank_then_tune(
    ranking: ForestRanking, suite: ModelSuite, split: Split
) -> tuple[ForestRanking, FoldFit]:
    """Rank once on the training set, tune on the columns kept, and score the test set."""
    ranking = clone(ranking).fit(split.X_train, split.y_train)
    train, test = ranking.transform(split.X_train), ranking.transform(split.X_test)
    return ranking, fit_fold(suite, train, split.y_train, test)
