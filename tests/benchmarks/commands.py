"""The commands that users call, timed from the shell. The books stay in _build/bench."""

from shell import bloodbook, empty_folder

from bloodbook.cohorts.simulated import simulated_cohort


def main():
    folder = empty_folder("commands")
    cohort = simulated_cohort("simulated-inpatients", 1003, scale=100_000 / 395)
    cohort.data.assign(ill=cohort.y).to_csv(rows := folder / "rows.csv", index=False)
    model = folder / "book/results/simulated-inpatients/model.skops"
    commands = {
        "`--help`": ["--help"],
        "`check`, 100,000 rows": ["check", rows, "--outcome", "ill"],
        "`build --quick`, cold": ["build", "--quick", "--out", folder / "quick"],
        "`build`, cold": ["build", "--out", folder / "book"],
        "`build` again, as after a prose edit": ["build", "--out", folder / "book"],
        "`predict`, 100,000 rows": ["predict", model, rows],
    }
    report(commands)


def report(commands):
    print("| Command | Seconds | Peak memory, GB |\n| --- | --- | --- |")
    for title, arguments in commands.items():
        seconds, gigabytes = bloodbook(*arguments)
        print(f"| {title} | {seconds:.2f} | {gigabytes:.1f} |", flush=True)
