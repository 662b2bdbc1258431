"""Run a bloodbook command as a user would, and measure it."""

import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def bloodbook(*arguments):
    """Wall time, and the peak of the resident memory summed over the command's processes."""
    command = [Path(sys.executable).with_name("bloodbook"), *map(str, arguments)]
    finished, sizes = Event(), [0]

    def watch():
        while not finished.wait(0.25):
            with suppress(psutil.Error):
                sizes.append(
                    sum(each.memory_info().rss for each in psutil.Process().children(True))
                )

    Thread(target=watch, daemon=True).start()
    started = time.perf_counter()
    run = subprocess.run(command, capture_output=True, text=True)
    finished.set()
    if run.returncode:
        sys.exit(run.stderr)
    return Cost(time.perf_counter() - started, max(sizes) / 1e9)


def empty_folder(name):
    folder = Path("_build/bench") / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder
