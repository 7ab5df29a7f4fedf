"""Where a run's jobs go: this process, several on this machine, or a cluster."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from ..errors import OposumError
from ..reviews.collection import Export, Mapper
from . import cluster
from .processes import LocalWorkers


class Workers(NamedTuple):
    map: Mapper
    show_progress: bool
    client: Any = None  # Dask's

    @property
    def share_memory(self) -> bool:
        """If so, a loaded pipeline need not be saved for them."""
        return self.map is map or (isinstance(self.map, LocalWorkers) and self.map.forks)

    def run(
        self, name: str, work: Callable[[Any], Any], jobs: Sequence[Any], sizes: Sequence[int]
    ) -> Iterator[Any]:
        """As `map`, with a progress bar. `sizes` are the jobs' numbers of reviews."""
        hidden = None if self.show_progress else True  # None: hidden unless this is a terminal
        with _Bar(desc=name, total=sum(sizes), unit=" reviews", leave=False, disable=hidden) as bar:
            for result, size in zip(self.map(work, jobs), sizes, strict=True):
                bar.update(size)
                yield result


class _Bar(tqdm):
    monitor_interval = 0  # no thread, since workers may be forked


@contextmanager
def open_workers(
    count: int, scheduler: Any, export: Export, folder: Path, *, show_progress: bool
) -> Iterator[Workers]:
    """A Dask DataFrame goes to the client that the user has opened, by default."""
    if count < 1:
        raise OposumError(f"--workers is at least 1, not {count}.")
    if count > 1 and scheduler is not None:
        raise OposumError("Pass --workers or --scheduler, not both: a cluster has its own workers.")
    if scheduler is None and count == 1 and cluster.is_dask_frame(export):
        scheduler = cluster.current_client()
    if scheduler is not None:
        with cluster.connect(scheduler, folder) as client:
            yield Workers(partial(cluster.map_on_cluster, client), show_progress, client)
    elif count > 1:
        with LocalWorkers(count) as processes:
            yield Workers(processes, show_progress)
    else:
        yield Workers(map, show_progress)
