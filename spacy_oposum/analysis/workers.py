"""Runs jobs in other processes of this machine."""

import _thread
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any

from ..errors import OposumError

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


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
        # A pipe, since a dead worker may leave a lock held, and its process id may be reused.
        self.stop_reader, self.stop_writer = multiprocessing.Pipe(duplex=False)

    @property
    def forks(self) -> bool:
        """Whether workers inherit the function, with all that it holds. CUDA cannot be forked."""
        torch = sys.modules.get("torch")
        return sys.platform == "linux" and not (torch and torch.cuda.is_initialized())

    def __enter__(self) -> "LocalWorkers":
        return self

    def __exit__(self, *exception: object) -> None:
        # Interrupted, not killed: the pool would wait for ever for a result that was half sent.
        with self.stop_reader, self.stop_writer:
            self.stop_writer.send_bytes(b"stop")
            if self.pool:
                self.pool.shutdown(cancel_futures=True)

    def __call__(self, function: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
        if len(items) <= 1:
            yield from map(function, items)
            return
        context = multiprocessing.get_context("fork" if self.forks else "spawn")
        count = min(self.count, len(items))
        arguments = (function, self.stop_reader)
        self.pool = pool = ProcessPoolExecutor(count, context, _Worker.start, arguments)

        def submit(item: Any) -> Any:
            with _signals_held():  # a new worker inherits this, until it has its own handlers
                return pool.submit(_Worker.work, item)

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
    def start(cls, function: Callable[[Any], Any], stop: Connection) -> None:
        cls.function = function
        signal.signal(signal.SIGINT, cls.interrupt)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        # Threads only compete with the other workers, and torch's pool does not survive a fork.
        os.environ["OMP_NUM_THREADS"] = "1"
        if torch := sys.modules.get("torch"):
            torch.set_num_threads(1)
        threading.Thread(target=_follow_parent, args=(stop,), daemon=True).start()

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


@contextmanager
def _signals_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _follow_parent(stop: Connection) -> None:
    """Interrupts this worker when the parent asks, and ends it when the parent is gone."""
    if parent := multiprocessing.parent_process():
        wait([stop, parent.sentinel])  # nobody reads the message, so every worker sees it
        _thread.interrupt_main()
        parent.join()
        os._exit(1)
