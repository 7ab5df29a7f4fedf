"""Runs jobs on a Dask cluster whose workers share this process's folders."""

import os
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import OposumError
from ..extras import install_command
from ..reviews.collection import Mapper, Reviews
from ..reviews.formats.tables import memory_table
from ..reviews.limits import SAMPLE_RECORDS
from ..reviews.records import ReadOptions
from ..reviews.staging import Staged, stage_table
from .processes import map_in_order

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 120


def is_dask_frame(export: Any) -> bool:
    return hasattr(export, "to_delayed") and hasattr(export, "columns")


def current_client() -> Any:
    """The client that the user has opened, if any."""
    with suppress(KeyError, ValueError):
        return sys.modules["distributed"].default_client()
    return None


@contextmanager
def connect(scheduler: Any, folder: Path) -> Iterator[Any]:
    """A client for an address, or the given client, once its workers are known to see `folder`."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError:
        raise OposumError(f"A cluster needs Dask: {install_command('dask')}") from None
    with ExitStack() as stack:
        client = scheduler
        try:
            if isinstance(scheduler, str):
                client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
                stack.enter_context(client)
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except (OSError, ValueError) as error:
            raise OposumError(f"No Dask scheduler with workers at {scheduler}: {error}") from error
        sees = client.run(os.path.isdir, str(folder), on_error="ignore")
        if blind := [worker for worker, found in sees.items() if not found]:
            raise OposumError(
                f"The worker {blind[0]} cannot see {folder.parent}. The input and --output must "
                "be in folders that every worker has at the same path."
            )
        try:
            yield client
        except (KilledWorker, FutureCancelledError) as error:
            raise OposumError(f"The cluster gave up on a job: {error}") from error


def map_on_cluster(
    client: Any, function: Callable[[Any], Any], items: Sequence[Any]
) -> Iterator[Any]:
    # Bound to the function, an item is opaque to Dask, which would look for tasks inside it.
    def submit(item: Any) -> Any:
        return client.submit(partial(function, item), pure=False)

    return map_in_order(submit, items, 2 * sum(client.nthreads().values()) + 2)


def stage_frame(
    frame: Any,
    options: ReadOptions,
    languages: Collection[str] | None,
    folder: Path,
    run: Mapper,
    client: Any,
) -> Reviews:
    """A Dask DataFrame as one table. Only its first rows come here, to choose the columns by."""
    import dask

    parts = frame.to_delayed()
    sample: list[dict[str, Any]] = []
    for part in parts:
        head = part.head(SAMPLE_RECORDS - len(sample)).compute(scheduler=client)
        sample += [record.cells for record in memory_table(head).records]
        if len(sample) >= SAMPLE_RECORDS:
            break
    stage = dask.delayed(partial(_stage_part, options, languages, sample))
    tasks = [stage(part, folder / str(index)) for index, part in enumerate(parts)]
    staged = Staged(None)
    for later in dask.compute(*tasks, scheduler=client):
        staged.extend(later)
    return Reviews([staged], options, languages, run)


def _stage_part(
    options: ReadOptions,
    languages: Collection[str] | None,
    sample: list[dict[str, Any]],
    part: Any,
    prefix: Path,
) -> Staged:
    return stage_table(memory_table(part), options, languages, prefix, sample)
