"""Lets threads share a transformer, by taking turns.

Its shim turns dropout back on after each prediction, and its tokenizer changes its own settings.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from thinc.api import Model

from ...models.network import on_device_of

_LOCK = threading.RLock()

if hasattr(os, "register_at_fork"):  # or a child could inherit it from a thread that it lacks
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


@contextmanager
def in_turn(model: Model) -> Iterator[None]:
    with _LOCK, on_device_of(model):
        yield
