"""Runs `spacy train`'s loop on Docs that are held in memory."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import IO, Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example, loop
from spacy.util import fix_random_seed, load_config, load_model_from_config, registry
from thinc.api import get_current_ops

from ..training.gold import to_example


def from_config(path: Path, overrides: dict[str, Any] | None = None) -> Language:
    """Also seeds the random numbers, so that new weights are the same each time."""
    nlp = load_model_from_config(load_config(path, overrides or {}), auto_fill=True)
    fix_random_seed(nlp.config.interpolate()["training"]["seed"])
    return nlp


def train(
    nlp: Language,
    docs: Iterable[Doc],
    dev: Sequence[Doc] = (),
    log: IO[str] | None = None,
    **settings: Any,
) -> None:
    """Train an initialized pipeline as its config's [training] says, on the device in use.

    docs: With their labels. An endless stream needs `max_epochs = -1`.
    dev: The scores in the log are on these, read without their clauses.
    settings: Replace those of [training], for this run only.
    """
    readers = {
        "train": lambda _: (Example(doc, doc) for doc in docs),
        "dev": lambda _: [to_example(doc, keep_clauses=False) for doc in dev],
    }
    configured = nlp.config
    nlp.config = configured.copy()
    nlp.config["training"].update(settings)
    if not dev:
        nlp.config["training"]["score_weights"] = {}
    nlp.config["corpora"] = {split: _named(split, reader) for split, reader in readers.items()}
    try:
        gpu = getattr(get_current_ops(), "device_id", -1)
        loop.train(nlp, use_gpu=gpu, stdout=log or sys.stderr)
    finally:
        nlp.config = configured
        nlp.meta.pop("performance", None)


def _named(split: str, reader: Callable) -> dict[str, str]:
    """A config can hold a reader only by name."""
    name = f"spacy_oposum.in_memory_{split}"
    registry.readers.register(name, func=lambda: reader)
    return {"@readers": name}
