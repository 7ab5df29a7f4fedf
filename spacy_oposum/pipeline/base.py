"""What the components of clauses share: batching, readiness, training and saving."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Optimizer, set_dropout_rate

from ..errors import OposumError
from ..models.clauses import Clauses
from ..models.gold import Gold, Objective
from ..models.network import ClauseModel, Tensors, get_network, on_device_of
from ..models.objectives import salience_objective
from . import extensions, groups, store

FORMAT = 1
# Enough to hide the cost of a call, and few enough for the activations to stay in the CPU's cache.
_BATCH_TOKENS = 24_000
_SAMPLE_DOCS = 100


class Prediction(NamedTuple):
    clauses: Clauses
    outputs: dict[str, np.ndarray]  # empty where the batch has no words


class ClausePipe(TrainablePipe):
    """A trainable pipe whose model reads `Clauses` and returns named tensors."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: ClauseModel,
        objective: Objective | None,
        spans_key: str,
        scorer: Callable | None,
    ):
        super().__init__(nlp.vocab, model, name, format=FORMAT)
        self.objective = objective
        self.spans_key = spans_key
        self.scorer = scorer
        extensions.spans_keys.add(spans_key)
        self._extensions = extensions.of_clauses()

    def read(self, docs: Sequence[Doc]) -> Clauses:
        return groups.read_clauses(docs, self.spans_key)

    def uncovered_language(self, docs: Sequence[Doc]) -> str | None:
        """Judged by the Docs, since a component may be sourced into another pipeline."""
        languages = self.model.attrs["languages"]
        found = {doc.lang_ for doc in docs}.difference(languages) if languages else ()
        return min(found, default=None)

    def require_ready(self, docs: Sequence[Doc]) -> None:
        if get_network(self.model) is None:
            advice = "Train it with `spacy project run train`, or"
            if self.model.attrs.get("stored"):
                advice = "Its architecture only loads saved pipelines, so"
            raise OposumError(
                f"{self.name} has no weights yet. {advice} leave out `model` to use the bundled "
                "English weights."
            )
        if language := self.uncovered_language(docs):
            raise OposumError(
                f"The weights of {self.name} are for {', '.join(self.model.attrs['languages'])} "
                f"(English is 'en'), but the pipeline's language is {language!r}. Train a "
                "pipeline for that language with the `paper` or `multilingual` config."
            )

    def annotate(self, docs: Sequence[Doc]) -> None:
        self.set_annotations(docs, self.predict(docs))

    def __call__(self, doc: Doc) -> Doc:
        for _ in self.pipe([doc]):
            pass
        groups.keep_doc_alive(doc, self.spans_key)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            try:
                self.annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Iterable[Doc]) -> Prediction:
        docs = list(docs)
        self.require_ready(docs)
        return self.run(self.read(docs))

    def run(self, clauses: Clauses) -> Prediction:
        if not clauses.lengths.any():
            return Prediction(clauses, {})
        with on_device_of(self.model), torch.inference_mode():
            outputs = self.model.predict(clauses)
        return Prediction(clauses, {name: _to_numpy(tensor) for name, tensor in outputs.items()})

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        self.require_ready([example.predicted for example in examples])
        if self.model.attrs.get("stored"):
            raise OposumError(
                f"{self.name} is from an earlier release, and predicts but cannot be trained. "
                "Freeze or exclude it, or start from today's config."
            )
        try:
            clauses = self.read_examples(examples)
        except store.MissingValues:
            if self.objective is salience_objective and not self._has_gold(
                examples, "gold_salience"
            ):
                return losses
            raise OposumError(
                f"{self.name} learns from the values of the components before it. List them in "
                "`annotating_components` under [training] in the config, or in `annotates` of "
                f"`nlp.update`; or else add {self.name} to `frozen_components`."
            ) from None
        if clauses.lengths.any():
            set_dropout_rate(self.model, drop)
            outputs, backprop = self.model.begin_update(clauses)
            loss, gradients = self._loss(Gold(examples, clauses, self.spans_key, self.cfg), outputs)
            backprop(gradients)
            if sgd not in (None, False):
                self.finish_update(sgd)
            losses[self.name] += loss
        return losses

    def read_examples(self, examples: Sequence[Example]) -> Clauses:
        """A Doc that has no clauses yet is given the gold ones, so that their labels count."""
        for example in examples:
            doc, gold = example.predicted, example.reference.spans.get(self.spans_key)
            if gold and self.spans_key not in doc.spans and doc.text == example.reference.text:
                doc.spans[self.spans_key] = [
                    span
                    for s in gold
                    if (span := doc.char_span(s.start_char, s.end_char, alignment_mode="expand"))
                ]
        return self.read([example.predicted for example in examples])

    def _has_gold(self, examples: Sequence[Example], name: str) -> bool:
        golds = (example.reference.spans.get(self.spans_key) for example in examples)
        return any(gold is not None and name in gold.attrs for gold in golds)

    def get_loss(self, examples: Iterable[Example], scores: Tensors) -> tuple[float, Tensors]:
        examples = list(examples)
        clauses = self.read_examples(examples)
        return self._loss(Gold(examples, clauses, self.spans_key, self.cfg), scores)

    def _loss(self, gold: Gold, outputs: Tensors) -> tuple[float, Tensors]:
        leaves = {
            name: tensor.detach().float().requires_grad_()
            for name, tensor in outputs.items()
            if tensor.is_floating_point()
        }
        if self.objective is None:
            raise OposumError(f"{self.name} has no objective. Add it to `frozen_components`.")
        with torch.enable_grad():
            loss = self.objective({**outputs, **leaves}, gold)
        if loss.requires_grad:
            loss.backward()
        # Zeros rather than nothing: a shared encoder waits for a gradient from every listener.
        return loss.item(), {
            name: torch.zeros_like(leaf) if leaf.grad is None else leaf.grad
            for name, leaf in leaves.items()
        }

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Create the weights if there are none. Those that exist are kept."""
        if get_network(self.model) is None:
            docs = [example.predicted for example in islice(get_examples(), _SAMPLE_DOCS)]
            self.model.initialize(X=groups.read_clauses(docs, self.spans_key))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "ClausePipe":
        configured = dict(self.cfg)
        with self._loading():
            super().from_disk(path, exclude=exclude)
        self.reconcile(configured)
        return self

    def reconcile(self, configured: dict[str, Any]) -> None:
        """Settle what the config asked for against the saved state, which has replaced `cfg`."""

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "ClausePipe":
        with self._loading():
            return super().from_bytes(bytes_data, exclude=exclude)

    @contextmanager
    def _loading(self) -> Iterator[None]:
        try:
            yield
        except OposumError:
            raise
        except (ValueError, KeyError, TypeError) as error:
            self._require_known_format()
            raise OposumError(
                f"The saved state of {self.name} is damaged or does not fit its config. "
                "Install or train the pipeline again."
            ) from error
        self._require_known_format()

    def _require_known_format(self) -> None:
        if self.cfg["format"] > FORMAT:
            raise OposumError(
                f"{self.name} was saved in format {self.cfg['format']}, and this release reads up "
                f"to {FORMAT}. Upgrade spacy-oposum."
            )

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        return self.scorer(examples, **{**kwargs, "spans_key": self.spans_key})


def _to_numpy(tensor: torch.Tensor) -> np.ndarray:
    return (tensor.float() if tensor.dtype == torch.bfloat16 else tensor).cpu().numpy()


def batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    batch: list[Doc] = []
    tokens = 0
    for doc in stream:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= _BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
