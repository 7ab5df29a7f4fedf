"""Lets threads share a transformer, by taking turns.

Its shim turns dropout back on after each prediction, and its tokenizer changes its own settings.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from thinc.api import Model, get_current_ops, set_current_ops

_LOCK = threading.RLock()

if hasattr(os, "register_at_fork"):  # or a child could inherit it from a thread that it lacks
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


@contextmanager
def in_turn(model: Model) -> Iterator[None]:
    """Also lends the thread the model's device, since Thinc starts each thread on the CPU."""
    ops = get_current_ops()
    with _LOCK:
        set_current_ops(model.ops)
        try:
            yield
        finally:
            set_current_ops(ops)
