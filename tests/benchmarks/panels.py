"""Whether the fast search chooses panels that are as good as niapy's, on people it never saw."""

import numpy as np
from joblib import Parallel, delayed, parallel_config
from peers import CORES, niapy_panel
from scipy.stats import ttest_rel
from sklearn.ensemble import RandomForestClassifier

from bloodbook import GreyWolfSelector
from bloodbook.cohorts.simulated import simulated_cohort

SEEDS = range(2001, 2021)


def accuracies_and_sizes(seed):
    cohort = simulated_cohort("simulated-inpatients", seed)
    fresh = simulated_cohort("simulated-inpatients", seed + len(SEEDS), scale=10_000 / 395)
    X, y = cohort.X.to_numpy(), cohort.y
    with parallel_config("sequential"):
        panels = [niapy_panel(X, y, seed), GreyWolfSelector(random_state=seed).fit(X, y).support_]
    forest = RandomForestClassifier(random_state=seed)
    return [
        (forest.fit(X[:, panel], y).score(fresh.X.to_numpy()[:, panel], fresh.y), panel.sum())
        for panel in panels
    ]


def main():
    results = np.array(Parallel(CORES)(delayed(accuracies_and_sizes)(seed) for seed in SEEDS))
    print("| Search | Held-out accuracy | Columns kept |\n| --- | --- | --- |")
    for name, (accuracy, size) in zip(["niapy", "bloodbook"], results.mean(axis=0), strict=True):
        print(f"| {name} | {accuracy:.1%} | {size:.1f} |")
    theirs, ours = 100 * results[:, :, 0].T
    low, high = ttest_rel(ours, theirs).confidence_interval()
    print(f"\nPaired difference: {np.mean(ours - theirs):+.2f} points ({low:+.2f} to {high:+.2f})")
