"""What an analyst would write without bloodbook, on two cores."""

import time

import numpy as np
import pandas as pd
from niapy.algorithms.basic import GreyWolfOptimizer
from niapy.problems import Problem
from niapy.task import Task
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score
from zoofs import GreyWolfOptimization

CORES = 2


def loss(X, y, n_columns):
    """bloodbook's fitness for the columns in `X`, turned round to be minimised."""
    if not X.shape[1]:
        return 1.0
    accuracy = cross_val_score(RandomForestClassifier(random_state=0), X, y, n_jobs=CORES).mean()
    return 1 - accuracy + 0.01 * X.shape[1] / n_columns


class PanelProblem(Problem):
    def __init__(self, X, y):
        super().__init__(dimension=X.shape[1], lower=0, upper=1)
        self.X, self.y = X, y

    def _evaluate(self, position):
        return loss(self.X[:, position > 0.5], self.y, self.dimension)


def niapy_panel(X, y, seed, n_iterations=20):
    task = Task(PanelProblem(X, y), max_iters=n_iterations)
    position, _ = GreyWolfOptimizer(population_size=10, seed=seed).run(task)
    return np.asarray(position) > 0.5


def zoofs_panel(X, y, seed, n_iterations=20):
    def objective(_model, panel, labels, *_validation):
        return loss(panel.to_numpy(), labels, X.shape[1])

    np.random.seed(seed)  # noqa: NPY002, as zoofs takes no seed
    table = pd.DataFrame(X).rename(columns=str)
    # zoofs counts the first, random pack as an iteration.
    search = GreyWolfOptimization(objective, n_iterations + 1, population_size=10)
    return table.columns.isin(search.fit(None, table, y, table, y, verbose=False))


def timed(function, *arguments):
    started = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - started, result
