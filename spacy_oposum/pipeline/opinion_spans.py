"""The `opinion_spans` component."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import registry
from spacy.vocab import Vocab
from thinc.api import Config, Model, Optimizer, set_dropout_rate

from ..errors import OposumError
from ..models.encoder.pretrained import quiet_hub
from ..models.opinion_graph import Passages
from ..nn.opinion_graph import opinion_loss
from .encoder.turns import in_turn
from .extensions import RegisteredOnUnpickling
from .groups import move_back, read_clauses
from .opinion_links import Fragment, gold_fragments, link_opinions
from .opinion_scorer import score_opinions
from .opinion_tuples import GROUP, ROLES, SENTIMENTS, OpinionTuple, register_opinions, set_opinions
from .passages import Passage, cut_passages

PASSAGES_AT_ONCE = 64
DEFAULT_MODEL = """
[model]
@architectures = "spacy_oposum.OpinionGraph.v1"
width = 128
dropout = 0.2

[model.tok2vec]
@architectures = "spacy.HashEmbedCNN.v2"
width = 96
depth = 4
embed_size = 5000
window_size = 1
maxout_pieces = 3
subword_features = true
pretrained_vectors = null
"""


class OpinionSpans(TrainablePipe):
    """Finds who thinks what about which thing, and sets `doc._.opinions`.

    `spacy_oposum.load("transformer")` has it trained, for English. Added alone, it needs training.

    spans_key: the spans to read, one at a time; where a Doc lacks them, its sentences.
    threshold: a span is kept when one of its tokens has its role with this probability.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str = "opinion_spans",
        *,
        spans_key: str,
        threshold: float,
        scorer: Callable | None,
    ) -> None:
        register_opinions()
        self._extensions = RegisteredOnUnpickling(register_opinions)
        self.vocab = vocab
        self.model = model
        self.name = name
        self.spans_key = spans_key
        self.threshold = threshold
        self.scorer = scorer
        self.cfg = {"trained": False}

    def predict(self, docs: Iterable[Doc]) -> list[list[OpinionTuple]]:
        self._require_trained()
        docs = list(docs)
        spanned = [doc for doc in docs if self.spans_key in doc.spans]
        move_back(read_clauses(spanned, self.spans_key), self.spans_key)
        # Keyed by their tokens, since spans that overlap would give one opinion twice.
        found: dict[int, dict[tuple, OpinionTuple]] = {id(doc): {} for doc in docs}
        passages = [passage for doc in docs for passage in cut_passages(doc, self.spans_key)]
        for start in range(0, len(passages), PASSAGES_AT_ONCE):
            batch = passages[start : start + PASSAGES_AT_ONCE]
            with in_turn(self.model):
                scores = self.model.predict(Passages([*batch], self.threshold))
            tokens = [(doc, i) for doc, indexes in batch for i in indexes]
            for opinion in link_opinions(scores, tokens):
                found[id(opinion.expression[0].doc)][tuple(map(opinion.tokens, ROLES))] = opinion
        return [list(found[id(doc)].values()) for doc in docs]

    def set_annotations(self, docs: Iterable[Doc], opinions: list[list[OpinionTuple]]) -> None:
        for doc, found in zip(docs, opinions, strict=True):
            set_opinions(doc, found)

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
        validate_examples(examples, "OpinionSpans.update")
        passages, gold = self._read_gold(examples)
        if not passages:
            return losses
        fragments = sorted({fragment for _, parts in gold for fragment in parts})
        set_dropout_rate(self.model, drop)
        scores, backprop = self.model.begin_update(Passages([*passages], self.threshold, fragments))
        members = [[fragment in parts for fragment in fragments] for _, parts in gold]
        polarities = [(SENTIMENTS.index(opinion.sentiment), opinion.strong) for opinion, _ in gold]
        on_device = scores["fragments"].new_tensor
        logits = {name: t.requires_grad_() for name, t in scores.items() if t.is_floating_point()}
        loss = opinion_loss(
            scores,
            on_device(members, dtype=torch.bool).view(len(gold), len(fragments)),
            on_device(polarities).view(-1, 2),
        )
        gradients = torch.autograd.grad(loss, list(logits.values()))
        backprop(dict(zip(logits, gradients, strict=True)))
        if sgd:
            self.finish_update(sgd)
        self.cfg["trained"] = True
        losses[self.name] += loss.item()
        return losses

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        validate_get_examples(get_examples, "OpinionSpans.initialize")
        sample = Passage(Doc(self.vocab, words=["hotel"]), [0])
        with quiet_hub():
            self.model.initialize(X=Passages([sample], self.threshold))

    def _read_gold(
        self, examples: Iterable[Example]
    ) -> tuple[list[Passage], list[tuple[OpinionTuple, list[Fragment]]]]:
        passages: list[Passage] = []
        gold: list[tuple[OpinionTuple, list[Fragment]]] = []
        offset = 0
        for example in examples:
            if GROUP not in example.reference.spans:
                continue
            for passage in cut_passages(example.predicted, self.spans_key):
                positions = {index: place for place, index in enumerate(passage.indexes, offset)}
                gold.extend(gold_fragments(example, positions))
                passages.append(passage)
                offset += len(passage.indexes)
        return passages, gold

    def _require_trained(self) -> None:
        if not self.cfg["trained"]:
            raise OposumError(
                f"'{self.name}' is not trained. For English, spacy_oposum.load('transformer') has "
                "a trained one. Or train it with `spacy project run opinions` (see "
                "docs/opinion_spans.md), then add it with "
                'nlp.add_pipe("opinion_spans", source=spacy.load("path/to/model-best")).'
            )


@registry.scorers("spacy_oposum.OpinionScorer.v1")
def make_opinion_scorer() -> Callable[..., dict[str, Any]]:
    """Sentiment Graph F1 as `opinions_f`, and token-level F1 for each role."""
    return score_opinions


@Language.factory(
    "opinion_spans",
    assigns=["doc.spans", "doc._.opinions"],
    default_config={
        "model": Config().from_str(DEFAULT_MODEL)["model"],
        "spans_key": "sentences",
        "threshold": 0.5,
        "scorer": {"@scorers": "spacy_oposum.OpinionScorer.v1"},
    },
    default_score_weights={
        "opinions_f": 1.0,
        "opinions_p": 0.0,
        "opinions_r": 0.0,
        "opinion_targets_f": 0.0,
        "opinion_expressions_f": 0.0,
        "opinion_holders_f": 0.0,
    },
)
def make_opinion_spans(
    nlp: Language,
    name: str,
    model: Model,
    spans_key: str,
    threshold: float,
    scorer: Callable | None,
) -> OpinionSpans:
    return OpinionSpans(
        nlp.vocab, model, name, spans_key=spans_key, threshold=threshold, scorer=scorer
    )
