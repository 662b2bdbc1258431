"""Study 2: cleaning, SMOTETomek, a forest ranking, then six tuned models."""

from itertools import product
from typing import Any

from scipy.stats import randint, uniform
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import ParameterSampler
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

from bloodbook.parameters import Parameters
from bloodbook.pipelines.suite import ModelSuite, Setting, Steps
from bloodbook.preprocess.bounded import BoundedSVC
from bloodbook.preprocess.columns import DropSparse, Standardise
from bloodbook.preprocess.impute import make_imputer
from bloodbook.preprocess.outliers import OutliersToMode
from bloodbook.preprocess.ranking import ForestRanking
from bloodbook.preprocess.resample import bounded_smote_tomek
from bloodbook.resources import read_data


def six_models(seed: int) -> dict[str, Any]:
    return {
        "xgboost": XGBClassifier(random_state=seed, n_jobs=1),
        "gbdt": GradientBoostingClassifier(random_state=seed),
        "adaboost": AdaBoostClassifier(DecisionTreeClassifier(), random_state=seed),
        "rf": RandomForestClassifier(random_state=seed, n_jobs=1),
        "svm": BoundedSVC(),
        "mlp": MLPClassifier(random_state=seed),
    }


def search_spaces() -> dict[str, dict[str, Any]]:
    trees, depths = [200, 250, 300, 350], [2, 3, 4]
    return {
        "xgboost": {
            "n_estimators": randint(500, 1800),
            "learning_rate": [0.005, 0.01, 0.05, 0.1],
            "max_depth": [3, 4, 5, 6],
            "min_child_weight": [10, 13, 15, 18, 20],
            "reg_lambda": [10, 12, 14, 16, 18],
            "reg_alpha": [2, 4, 6, 8],
        },
        "gbdt": {
            "n_estimators": trees,
            "max_depth": depths,
            "learning_rate": [0.001, 0.005, 0.1, 0.2],
        },
        "adaboost": {
            "n_estimators": list(range(50, 200, 15)),
            "learning_rate": [0.01, 0.1, 0.2, 0.3],
            "estimator__max_depth": [1, 2],
        },
        "rf": {
            "n_estimators": trees,
            "max_depth": depths,
            "max_features": [0.1, 0.2, 0.3, 0.4, 0.5],
        },
        "svm": {
            "C": [0.5, 0.6, 0.7, 0.8, 0.9, 1],
            "gamma": [0.01, 0.05, 0.1],
            "kernel": ["rbf", "sigmoid"],
        },
        "mlp": {
            "hidden_layer_sizes": list(product(range(20, 100), range(10, 25))),
            "activation": ["relu", "tanh", "logistic"],
            "solver": ["adam", "sgd"],
            "alpha": uniform(2, 50),
            "learning_rate_init": [0.0001, 0.001, 0.01, 0.1],
        },
    }


def forest_ranking(settings: Parameters) -> ForestRanking:
    return ForestRanking(
        cv=settings.inner_folds,
        n_trees=share_of_trees(100, settings),
        random_state=settings.seed,
    )


def leak_free_steps(settings: Parameters) -> Steps:
    return [
        ("drop", DropSparse(max_missing=settings.max_missing)),
        ("outliers", OutliersToMode(fence=settings.fence)),
        ("impute", make_imputer(settings)),
        ("scale", Standardise()),
        ("resample", bounded_smote_tomek(settings.seed)),
        ("select", forest_ranking(settings)),
    ]


def tuned_suite(steps: Steps, settings: Parameters, only: str | None = None) -> ModelSuite:
    """The six models, or `only` one, each with its random draw of Table 2's settings."""
    models = _models(settings, only)
    candidates = {
        name: [
            _with_share(setting, settings)
            for setting in ParameterSampler(
                search_spaces()[name], settings.n_candidates, random_state=settings.seed
            )
        ]
        for name in models
    }
    return ModelSuite(
        steps, models, candidates=candidates, cv=settings.inner_folds, random_state=settings.seed
    )


def headline_model(settings: Parameters) -> ModelSuite:
    """The paper's best model, leak-free."""
    return tuned_suite(leak_free_steps(settings), settings, only="xgboost")


def printed_suite(steps: Steps, settings: Parameters, only: str | None = None) -> ModelSuite:
    """The six models, or `only` one, fixed at the values that the paper's search chose."""
    chosen = read_data("printed")["cbc"]["chosen"]
    models = {
        name: model.set_params(**_with_share(chosen[name], settings))
        for name, model in _models(settings, only).items()
    }
    return ModelSuite(steps, models)


def share_of_trees(n_trees: int, settings: Parameters) -> int:
    return max(1, round(n_trees * settings.tree_share))


def _models(settings: Parameters, only: str | None) -> dict[str, Any]:
    return {name: m for name, m in six_models(settings.seed).items() if only in (None, name)}


def _with_share(setting: Setting, settings: Parameters) -> Setting:
    return {
        name: share_of_trees(value, settings) if name == "n_estimators" else value
        for name, value in setting.items()
    }
