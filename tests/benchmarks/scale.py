"""Every chapter and command on an analyst's file, as it grows longer and wider."""

import json

import numpy as np
import pandas as pd
from shell import bloodbook, empty_folder

from bloodbook.cohorts.simulated import simulated_cohort

SHAPES = [(400, 48), (4_000, 48), (40_000, 48), (400, 500)]


def export(rows, columns, seed=1004):
    """Simulated inpatients. Scattered gaps are the imputer's hardest case: few rows share them."""
    cohort = simulated_cohort("simulated-inpatients", seed, scale=rows / 395)
    random = np.random.default_rng(seed)
    extra = random.lognormal(2, 0.4, (len(cohort.y), columns - cohort.data.shape[1])).round(2)
    table = cohort.data.join(pd.DataFrame(extra).add_prefix("assay_"))
    return table.mask(random.random(table.shape) < 0.02).assign(ill=cohort.y)


def measure(rows, columns):
    out = empty_folder(f"scale/{rows}x{columns}")
    export(rows, columns).to_csv(data := out / "export.csv", index=False)
    check = bloodbook("check", data, "--outcome", "ill")
    build = bloodbook("build", "--quick", "--data", data, "--outcome", "ill", "--out", out)
    predict = bloodbook("predict", out / "results/export/model.skops", data)
    record = json.loads((out / "provenance.json").read_text())
    return {
        "`check`": check.seconds,
        **{f"Chapter `{name}`": s for name, s in record["cohorts"]["export"]["seconds"].items()},
        "`build --quick`, in all": build.seconds,
        "Its peak memory, GB": build.gigabytes,
        "`predict`": predict.seconds,
    }


def main():
    table = pd.DataFrame({f"{r:,} × {c}": measure(r, c) for r, c in SHAPES})
    print("| Seconds |", " | ".join(table), "|\n| ---" + " | ---" * len(SHAPES), "|")
    for title, row in table.iterrows():
        print(f"| {title} |", " | ".join(f"{value:.1f}" for value in row), "|")
