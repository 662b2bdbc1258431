"""Run the expensive work: cached, in parallel, and with progress by fold."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits

from bloodbook.cache import Cache, key_of
from bloodbook.cluster import connect

Result = TypeVar("Result")
Work = Callable[[], Any]


class Runner:
    """Without `out` nothing is cached. With `scheduler`, the workers are a Dask cluster's."""

    def __init__(
        self, out: str | Path | None = None, jobs: int = 1, scheduler: str | None = None
    ) -> None:
        self.jobs, self.scheduler = jobs or -1, scheduler
        self.cache = None if out is None else Cache(out)

    def call(self, function: Callable[..., Result], *arguments: Any, label: str) -> Result:
        return self.map(function, [arguments], 1, label, one_at_a_time=True)[0]

    def map(
        self,
        function: Callable[..., Result],
        tasks: Iterable[tuple[Any, ...]],
        n_tasks: int,
        label: str,
        *,
        one_at_a_time: bool = False,
    ) -> list[Result]:
        """`function(*task)` for each task, stored as soon as it is ready.

        `one_at_a_time` runs the tasks here, and leaves the workers to the work inside each.
        """
        results: dict[int, Any] = {}
        keys: dict[int, str] = {}

        def not_cached() -> Iterator[tuple[int, Work]]:
            for number, task in enumerate(tasks):
                work = partial(function, *task)
                if self.cache:
                    keys[number] = key_of(function, task)
                if self.cache and self.cache.has(keys[number]):
                    results[number] = self.cache.get(keys[number], work)
                else:
                    yield number, work

        # Workers take seconds to start, so they wait for the first task that is not cached.
        pending = not_cached()
        if first := next(pending, None):
            _report(label, len(results), n_tasks)
            with self._workers():
                for number, result in _run(chain([first], pending), one_at_a_time):
                    results[number] = result
                    if self.cache:
                        self.cache.get(keys[number], partial(results.get, number))
                    _report(label, len(results), n_tasks)
        return [results[number] for number in sorted(results)]

    @contextmanager
    def _workers(self) -> Iterator[None]:
        # One thread a process: workers do not compete, and sums add up in the same order.
        with ExitStack() as stack:
            stack.enter_context(threadpool_limits(1))
            if self.scheduler:
                stack.enter_context(connect(self.scheduler))
                stack.enter_context(parallel_config("dask", n_jobs=-1))
            else:
                options = {"n_jobs": self.jobs, "inner_max_num_threads": 1, "max_nbytes": None}
                stack.enter_context(parallel_config("loky", **options))
            yield


def _run(pending: Iterator[tuple[int, Work]], one_at_a_time: bool) -> Iterator[tuple[int, Any]]:
    if one_at_a_time:
        return ((number, work()) for number, work in pending)
    return Parallel(return_as="generator_unordered")(delayed(_alone)(*each) for each in pending)


def _alone(number: int, work: Work) -> tuple[int, Any]:
    with parallel_config("sequential"):
        return number, work()


def _report(label: str, done: int, total: int) -> None:
    print(
        f"{label} {done}/{total}", end="\n" if done == total else "\r", file=sys.stderr, flush=True
    )
