"""Runs jobs in other processes of this machine, on the standard executor.

joblib would not bound the memory: it keeps its workers going however many results are waiting.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import Any

from ..errors import OposumError
from ..writing import STOP_SIGNALS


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
    """Called like `map`. Leaving its `with` block ends any process that is still at work.

    Results come back as files in a private folder: the pool would wait for ever for a large one
    that a dying worker had half sent.
    """

    def __init__(self, count: int) -> None:
        self.count = count
        self.results = TemporaryDirectory(prefix="spacy-oposum-", ignore_cleanup_errors=True)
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
        with self.results, self.stop_reader, self.stop_writer:
            self.stop_writer.send_bytes(b"stop")
            if self.pool:
                self.pool.shutdown()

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
                return pool.submit(_Worker.work, item, self.results.name)

        try:
            for path in map_in_order(submit, items, 2 * count):
                result = pickle.loads(path.read_bytes())
                path.unlink()
                yield result
        except BrokenProcessPool:
            raise OposumError(
                "A worker process died, perhaps for lack of memory. Try fewer --workers."
            ) from None
        pool.shutdown()


class _Worker:
    """The state of a worker process."""

    function: Any = None

    @classmethod
    def start(cls, function: Callable[[Any], Any], stop: Connection) -> None:
        cls.function = function
        for number in STOP_SIGNALS:  # the parent answers Ctrl-C and a closed terminal
            signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        # Threads only compete with the other workers, and torch's pool does not survive a fork.
        os.environ["OMP_NUM_THREADS"] = "1"
        if torch := sys.modules.get("torch"):
            torch.set_num_threads(1)
        threading.Thread(target=_end_with_parent, args=(stop,), daemon=True).start()

    @classmethod
    def work(cls, item: Any, folder: str) -> Path:
        result = cls.function(item)
        with NamedTemporaryFile(dir=folder, delete=False) as file:
            pickle.dump(result, file)
        return Path(file.name)


@contextmanager
def _signals_held() -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _end_with_parent(stop: Connection) -> None:
    """Ends this worker when the parent asks, or is gone."""
    if parent := multiprocessing.parent_process():
        wait([stop, parent.sentinel])  # nobody reads the message, so every worker sees it
        os._exit(1)
