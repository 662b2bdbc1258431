"""One grey wolf search, against niapy and zoofs with scikit-learn's forest."""

from peers import CORES, niapy_panel, timed, zoofs_panel

from bloodbook import GreyWolfSelector
from bloodbook.cohorts.simulated import simulated_cohort


def our_panel(X, y, seed):
    return GreyWolfSelector(random_state=seed, n_jobs=CORES).fit(X, y).get_support()


def main():
    warm_up = simulated_cohort("simulated-inpatients", 0, scale=0.1)
    our_panel(warm_up.X.to_numpy(), warm_up.y, 0)
    niapy_panel(warm_up.X.to_numpy(), warm_up.y, 0, n_iterations=0)

    print("| Rows × columns | niapy | zoofs | bloodbook | Ratio |\n| --- | --- | --- | --- | --- |")
    # The peers take minutes on the larger table, so there two moves are timed and scaled up.
    for rows, timed_moves in [(395, 20), (4000, 2)]:
        cohort = simulated_cohort("simulated-inpatients", 1001, scale=rows / 395)
        X, y = cohort.X.to_numpy(), cohort.y
        niapy, zoofs = (
            timed(search, X, y, 1, timed_moves)[0] * 21 / (timed_moves + 1)
            for search in (niapy_panel, zoofs_panel)
        )
        ours = sum(timed(our_panel, X, y, seed)[0] for seed in (1, 2, 3)) / 3
        times = f"{niapy:.0f} s | {zoofs:.0f} s | {ours:.2f} s"
        print(f"| {rows:,} × 48 | {times} | {min(niapy, zoofs) / ours:.0f} |", flush=True)
