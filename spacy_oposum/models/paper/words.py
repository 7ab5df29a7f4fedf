"""The reader of the `paper` models: clauses as rows of a table of word vectors."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file
from thinc.api import Model

from ...errors import OposumError
from ..clauses import Clauses
from ..network import Arrays

FORMAT = 1
LEMMAS, WORDS = "lemmas.safetensors", "words.safetensors"


class WordVectors(NamedTuple):
    """Row 0 is for unknown words, and the others are in order of frequency.

    Lemmatizing and dropping stop words are both done by `forms`, so a trained pipeline needs no
    lemmatizer: each form of a lemma has the lemma's row, and a stop word has none.
    """

    names: list[str]
    forms: dict[str, int]
    vectors: np.ndarray

    def write(self, path: Path) -> None:
        about = json.dumps({"format": FORMAT, "names": self.names, "forms": self.forms})
        save_file({"vectors": self.vectors}, path, metadata={"about": about})

    @classmethod
    def read(cls, folder: str | None, name: str) -> "WordVectors":
        try:
            with safe_open(Path(folder or "") / name, "numpy") as file:
                about, vectors = json.loads(file.metadata()["about"]), file.get_tensor("vectors")
        except (OSError, SafetensorError) as error:
            raise OposumError(
                f"There are no word vectors in {folder}. Make them with `spacy-oposum vectors`, "
                "and name their folder with --paths.word_vectors."
            ) from error
        if about["format"] != FORMAT:
            raise OposumError(f"The vectors in {folder} are from another release. Make them again.")
        return cls(about["names"], about["forms"], vectors)


def word_reader(*, keep_unknown: bool) -> Model[Clauses, Arrays]:
    """Its `names` and `forms` are set when the model is initialized, and saved with it."""
    return Model("words", _forward, attrs={"keep_unknown": keep_unknown, "names": [], "forms": {}})


def _forward(model: Model, clauses: Clauses, is_train: bool) -> tuple[Arrays, Callable]:
    """types: (types,) rows of the table; words: (words,) each one's type; lengths; counts."""
    forms, strings = model.attrs["forms"], clauses.docs[0].vocab.strings
    norms = np.concatenate([doc.to_array("NORM") for doc in clauses.docs])[clauses.tokens]
    hashes, words = np.unique(norms, return_inverse=True)
    types = np.array([forms.get(strings[key], 0) for key in hashes.tolist()], dtype="int64")
    kept = np.flatnonzero((types[words] > 0) | model.attrs["keep_unknown"])
    lengths = clauses.count(kept)
    arrays = {"types": types, "words": words[kept], "lengths": lengths, "counts": clauses.counts}
    return arrays, lambda gradients: []
