"""Where a run's jobs go: this process, several on this machine, or a cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import OposumError
from ..reviews.collection import Export, Mapper
from . import cluster
from .processes import LocalWorkers


class Workers(NamedTuple):
    map: Mapper
    client: Any = None  # Dask's

    @property
    def share_memory(self) -> bool:
        """If so, a loaded pipeline need not be saved for them."""
        return self.map is map or (isinstance(self.map, LocalWorkers) and self.map.forks)


@contextmanager
def open_workers(count: int, scheduler: Any, export: Export, folder: Path) -> Iterator[Workers]:
    """A Dask DataFrame goes to the client that the user has opened, by default."""
    if count < 1:
        raise OposumError(f"--workers is at least 1, not {count}.")
    if count > 1 and scheduler is not None:
        raise OposumError("Pass --workers or --scheduler, not both: a cluster has its own workers.")
    if scheduler is None and count == 1 and cluster.is_dask_frame(export):
        scheduler = cluster.current_client()
    if scheduler is not None:
        with cluster.connect(scheduler, folder) as client:
            yield Workers(partial(cluster.map_on_cluster, client), client)
    elif count > 1:
        with LocalWorkers(count) as processes:
            yield Workers(processes)
    else:
        yield Workers(map)
