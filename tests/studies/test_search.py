import numpy as np
import pytest
from imblearn.pipeline import Pipeline
from sklearn.model_selection import GridSearchCV, StratifiedKFold

from bloodbook.cohorts.simulated import simulated_cohort
from bloodbook.parameters import make_parameters
from bloodbook.pipelines.blood_count import leak_free_steps, search_spaces, six_models, tuned_suite
from bloodbook.resources import read_data


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", six_models(0))
def test_the_shared_search_scores_as_scikit_learns_does(name):
    settings = make_parameters({"n_candidates": 2, "inner_folds": 2, "tree_share": 0.05})
    cohort = simulated_cohort("simulated-students", 0, scale=0.25)
    X, y = cohort.X.to_numpy(), cohort.y
    suite = tuned_suite(leak_free_steps(settings), settings, only=name)
    if "n_estimators" in (first := suite.candidates[name][0]):
        suite.candidates[name] += [first | {"n_estimators": n} for n in (2, 7)]
    if name == "svm":
        suite.candidates[name] += [first | {"C": 0.1}, first | {"kernel": "rbf", "gamma": 0.2}]
        suite.candidates[name] += [first | {"kernel": "sigmoid", "C": C} for C in (0.3, 2)]
    suite.fit(X, y)

    plain = GridSearchCV(
        Pipeline([*suite.steps, ("model", suite.models[name])]),
        [
            {f"model__{key}": [value] for key, value in each.items()}
            for each in suite.candidates[name]
        ],
        scoring="roc_auc",
        cv=StratifiedKFold(2, shuffle=True, random_state=settings.seed),
    ).fit(X, y)
    np.testing.assert_allclose(suite.merits_[name], plain.cv_results_["mean_test_score"], atol=1e-9)
    assert ((suite.score_rows(X)[name] > 0.5) == plain.predict(X)).all()


def test_the_papers_choices_lie_in_the_spaces():
    for model, chosen in read_data("printed")["cbc"]["chosen"].items():
        assert chosen.keys() == search_spaces()[model].keys()
        for name, space in search_spaces()[model].items():
            value = tuple(chosen[name]) if isinstance(chosen[name], list) else chosen[name]
            assert value in space if isinstance(space, list) else 0 < space.cdf(value) < 1


def test_a_column_that_is_alike_in_both_groups_gives_chance():
    settings = make_parameters({"quick": True})
    X, y = (np.arange(120.0) // 2 % 2)[:, None], np.arange(120) % 2
    scores = tuned_suite([], settings, only="adaboost").fit(X, y).score_rows(X)
    assert scores["adaboost"] == pytest.approx(0.5)
