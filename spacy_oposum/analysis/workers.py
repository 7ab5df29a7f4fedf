"""Runs jobs in other processes of this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from ..errors import OposumError


def map_in_order(submit: Callable[[Any], Any], items: Sequence[Any], ahead: int) -> Iterator[Any]:
    """The results of `submit`'s futures. Only a few are ever waiting, so memory stays bounded."""
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


class LocalWorkers:
    """Called like `map`. Leaving its `with` block ends any process that is still at work."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.processes: set[Any] = set()

    def __enter__(self) -> "LocalWorkers":
        return self

    def __exit__(self, *exception: object) -> None:
        for process in self.processes:
            process.kill()
            process.join()

    def __call__(self, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        if len(items) <= 1:
            yield from map(function, items)
            return
        torch = sys.modules.get("torch")
        method = "spawn" if torch and torch.cuda.is_initialized() else None  # CUDA cannot fork
        count = min(self.count, len(items))
        pool = ProcessPoolExecutor(count, multiprocessing.get_context(method), _start_worker)
        others = set(multiprocessing.active_children())

        def submit(item: Any) -> Any:
            try:
                return pool.submit(function, item)
            finally:
                self.processes |= set(multiprocessing.active_children()) - others

        try:
            yield from map_in_order(submit, items, 2 * count)
        except BrokenProcessPool:
            raise OposumError(
                "A worker process died, perhaps for lack of memory. Try fewer --workers."
            ) from None
        pool.shutdown()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # Threads only compete with the other workers, and torch's pool does not survive a fork.
    os.environ["OMP_NUM_THREADS"] = "1"
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
