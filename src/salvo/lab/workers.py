"""Spreads work over processes or a Dask cluster, and hands the results back in order."""

from __future__ import annotations

import os
import signal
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

MOST_WORKERS = 256
_CONNECT_SECONDS = 10


def every_core() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """With no executor, the work is done in this process."""

    def __init__(self, executor: Executor | None = None, width: int = 1) -> None:
        self._executor = executor
        self._ahead = 3 * width

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Only a few tasks are out at a time, so there may be any number, or no end to them."""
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
    """Ctrl-C reaches every process, and only the first should act on it."""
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
def hire(workers: int | Workers, cluster: str | None = None) -> Iterator[Workers]:
    if isinstance(workers, Workers):
        yield workers
    elif cluster is not None:
        with _cluster(cluster) as hired:
            yield hired
    elif within(workers, 1, MOST_WORKERS, "The number of workers") == 1:
        yield Workers()
    else:
        with processes(workers) as hired:
            yield hired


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
