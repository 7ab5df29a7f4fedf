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
        self.pool: ProcessPoolExecutor | None = None
        self.processes: set[Any] = set()

    @property
    def forks(self) -> bool:
        """Whether workers inherit the function, with all that it holds. CUDA cannot be forked."""
        torch = sys.modules.get("torch")
        return sys.platform == "linux" and not (torch and torch.cuda.is_initialized())

    def __enter__(self) -> "LocalWorkers":
        return self

    def __exit__(self, *exception: object) -> None:
        # Interrupted, not killed: the pool would wait for ever for a result that was half sent.
        for process in self.processes:
            if process.is_alive():
                os.kill(process.pid, signal.SIGINT)
        if self.pool:
            self.pool.shutdown(cancel_futures=True)

    def __call__(self, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        if len(items) <= 1:
            yield from map(function, items)
            return
        context = multiprocessing.get_context("fork" if self.forks else "spawn")
        count = min(self.count, len(items))
        self.pool = pool = ProcessPoolExecutor(count, context, _Worker.start, (function,))
        others = set(multiprocessing.active_children())

        def submit(item: Any) -> Any:
            try:
                return pool.submit(_Worker.work, item)
            finally:
                self.processes |= set(multiprocessing.active_children()) - others

        try:
            yield from map_in_order(submit, items, 2 * count)
        except BrokenProcessPool:
            raise OposumError(
                "A worker process died, perhaps for lack of memory. Try fewer --workers."
            ) from None
        pool.shutdown()


class _Worker:
    """The state of a worker process."""

    function: Any = None
    busy = interrupted = False

    @classmethod
    def start(cls, function: Callable[[Any], Any]) -> None:
        cls.function = function
        signal.signal(signal.SIGINT, cls.interrupt)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        # Threads only compete with the other workers, and torch's pool does not survive a fork.
        os.environ["OMP_NUM_THREADS"] = "1"
        if torch := sys.modules.get("torch"):
            torch.set_num_threads(1)
        threading.Thread(target=_end_with_parent, daemon=True).start()

    @classmethod
    def interrupt(cls, *_: object) -> None:
        """Ends this item and the later ones. The pool hands the exception to the parent."""
        cls.interrupted = True
        if cls.busy:
            raise KeyboardInterrupt

    @classmethod
    def work(cls, item: Any) -> Any:
        try:
            cls.busy = True
            if cls.interrupted:
                raise KeyboardInterrupt
            return cls.function(item)
        finally:
            cls.busy = False


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
