"""Spreads work over processes or a Dask cluster, and hands the results back in order."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from salvo.core.errors import InvalidError, SalvoError
from salvo.core.words import within

if TYPE_CHECKING:
    from concurrent.futures import Executor

Task = TypeVar("Task")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10


def most_workers() -> int:
    # A process pool on Windows can wait on no more than 61.
    return 61 if sys.platform == "win32" else 256


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, most_workers())


class Workers:
    """With no executor, the work is done in this process."""

    def __init__(self, executor: Executor | None = None, width: int = 1) -> None:
        self._executor = executor
        self._ahead = 3 * width

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Submit tasks only a few ahead of the results, so that millions take no more memory."""
        if self._executor is None:
            yield from map(work, tasks)
            return
        from concurrent.futures import BrokenExecutor

        submit, waiting = self._executor.submit, iter(tasks)
        futures = deque(submit(work, task) for task in islice(waiting, self._ahead))
        try:
            while futures:
                result = futures.popleft().result()
                futures.extend(submit(work, task) for task in islice(waiting, 1))
                yield result
        except BrokenExecutor:
            raise SalvoError(
                "A worker process died. In a script, start workers only under "
                '`if __name__ == "__main__":`.'
            ) from None


def ignore_interrupts() -> None:
    """Ctrl-C reaches every process, and only the main one should act on it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def processes(
    number: int, initializer: Callable[[], None] = ignore_interrupts
) -> Iterator[Workers]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawning is the only way on Windows, the default on macOS, and safe beside threads anywhere.
    pool = ProcessPoolExecutor(number, get_context("spawn"), initializer)
    try:
        yield Workers(pool, number)
    finally:
        # Python 3.11's pool hangs if a worker dies after anything else has cancelled a task.
        pool.shutdown(cancel_futures=True)


@contextmanager
def start_workers(workers: int | Workers, cluster: str | None = None) -> Iterator[Workers]:
    """Start so many processes, or join a cluster. Workers that are running are used as they are."""
    if isinstance(workers, Workers):
        yield workers
    elif cluster is not None:
        with _cluster(cluster) as pool:
            yield pool
    elif within(workers, 1, most_workers(), "The number of workers") == 1:
        yield Workers()
    else:
        with processes(workers) as pool:
            yield pool


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise InvalidError(
            'A cluster needs Dask. Install Salvo with its "cluster" extra.'
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InvalidError(f"There is no Dask scheduler at {address} ({error}).") from None
    with client:
        yield Workers(client.get_executor(pure=False), max(2, sum(client.nthreads().values())))
