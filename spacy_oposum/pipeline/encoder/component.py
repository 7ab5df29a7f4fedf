from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.batchers import minibatch_by_words
from spacy.vocab import Vocab
from spacy_transformers import FullTransformerBatch, Transformer
from spacy_transformers.pipeline_component import install_extensions
from thinc.api import Model

from ...errors import OposumError
from ...models.encoder.pretrained import embed_alone
from ..extensions import RegisteredOnUnpickling
from ..tokenization import split_joined_words
from .turns import in_turn

_BATCH_TOKENS = 6000  # so that many sentences are of one length, and run together


class ReviewTransformer(Transformer):
    """spacy-transformers' component, which also finds glued words and lets listeners call it.

    Glued words are split first, because the states are aligned with the tokens. `mate_aspects`
    calls it to encode its seeds.
    """

    def __init__(self, vocab: Vocab, model: Model, *, name: str):
        super().__init__(vocab, model, name=name)
        self._extensions = RegisteredOnUnpickling(install_extensions)

    @property
    def precision(self) -> str:
        return getattr(self.model, "precision", "float32")

    @property
    def listeners(self) -> list[Any]:
        """Those that send a gradient. The encoder learns when the last of them has."""
        return [each for each in super().listeners if not getattr(each, "predicts_only", False)]

    def add_listener(self, listener: Any, component_name: str) -> None:
        super().add_listener(listener, component_name)
        listener.encoder = self

    def __call__(self, doc: Doc) -> Doc:
        (doc,) = self.pipe([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        stream = iter(stream)
        while docs := list(islice(stream, batch_size)):
            split_joined_words(docs)
            self.encode(docs)
            yield from docs

    def encode(self, docs: Iterable[Doc]) -> None:
        """Set `doc._.trf_data`, leaving the tokens as they are."""
        for batch in minibatch_by_words(docs, _BATCH_TOKENS):
            self.set_annotations(batch, self.predict(batch))

    def embed(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """`embed_alone`, by the encoder's own weights."""
        model: Any = self.model
        with in_turn(model):
            vectors, forms = embed_alone(model.tokenizer, model.transformer, texts)
        return vectors.cpu().numpy(), forms.cpu().numpy()

    def predict(self, docs: Iterable[Doc]) -> FullTransformerBatch:
        if self.model.transformer is None:  # type: ignore[attr-defined]
            raise OposumError(
                f"{self.name} has no weights yet. Make a pipeline with `spacy_oposum.load`, or "
                "train one from configs/transformer.cfg."
            )
        with in_turn(self.model):
            return super().predict(docs)

    def update(self, examples: Iterable[Example], **settings: Any) -> dict[str, float]:  # type: ignore[override]
        if getattr(self.model, "start", None) is None:
            return settings.get("losses") or {}
        return super().update(examples, **settings)

    def initialize(self, get_examples: Any, **settings: Any) -> None:  # type: ignore[override]
        try:
            super().initialize(get_examples, **settings)
        except OposumError:
            raise
        except (OSError, ValueError) as error:
            raise OposumError(
                f"{self.model.attrs['name']!r} cannot be loaded as an encoder: "
                f"{str(error).splitlines()[0]}"
            ) from error
