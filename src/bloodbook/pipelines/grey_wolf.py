"""Study 1: grey wolf selection, then five classifiers at their defaults."""

from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from xgboost import XGBClassifier

from bloodbook.gwo.selector import GreyWolfSelector
from bloodbook.parameters import Parameters
from bloodbook.pipelines.suite import ModelSuite, Steps
from bloodbook.preprocess.bounded import BoundedKNN, BoundedSVC
from bloodbook.preprocess.columns import DropSparse, Standardise
from bloodbook.preprocess.impute import make_imputer


def five_classifiers(seed: int) -> dict[str, Any]:
    return {
        "rf": RandomForestClassifier(random_state=seed, n_jobs=1),
        "xgboost": XGBClassifier(random_state=seed, n_jobs=1),
        "svm": BoundedSVC(),
        "knn": BoundedKNN(n_jobs=1),
        "logistic": LogisticRegression(),
    }


def wolf_pack(settings: Parameters) -> GreyWolfSelector:
    return GreyWolfSelector(
        n_wolves=settings.n_wolves,
        n_iterations=settings.n_iterations,
        cv=StratifiedKFold(settings.inner_folds, shuffle=True, random_state=settings.seed),
        n_features=settings.n_features,
        size_penalty=settings.size_penalty,
        random_state=settings.seed,
    )


def leak_free_steps(settings: Parameters) -> Steps:
    return [
        ("drop", DropSparse(max_missing=settings.max_missing)),
        ("impute", make_imputer(settings)),
        ("scale", Standardise()),
        ("select", wolf_pack(settings)),
    ]


def headline_model(settings: Parameters) -> ModelSuite:
    """The paper's best model, leak-free."""
    return ModelSuite(
        leak_free_steps(settings), {"xgboost": five_classifiers(settings.seed)["xgboost"]}
    )
