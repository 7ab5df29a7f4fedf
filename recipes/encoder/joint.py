"""The losses that train an encoder's updates and every head at once."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import minibatch
from torch import Tensor
from torch.nn import functional

from spacy_oposum.models.clauses import Clauses
from spacy_oposum.models.encoder.pretrained import embed_alone, in_bfloat16, mean_rows
from spacy_oposum.models.encoder.spelling import SPELLING
from spacy_oposum.models.encoder.windows import Windows, read_windows
from spacy_oposum.models.fast.pieces import read_pieces, seed_weights
from spacy_oposum.models.network import Arrays, Tensors
from spacy_oposum.models.sentences import in_sentences
from spacy_oposum.nn.encoder.adaptation import Adaptation
from spacy_oposum.nn.encoder.low_rank import encode
from spacy_oposum.nn.opinion_graph import opinion_loss
from spacy_oposum.training.gold import SPANS_KEY, labels
from spacy_oposum.training.matcher import Episode

from ..fast.opinions.objective import CLAUSES, EpisodeLabels, LossWeights, joint_loss

_LOSS_WEIGHTS = LossWeights(sign=0.7, polarity=2.0, rating=0.5, request=1.0)
# The weights of the side tasks' losses, which are sums, against that of the labels.
_SPANS, _BOUNDARIES = 0.25, 0.3
_MATCH_ONLY = 0.3  # of the episodes
_SEEDS = 2000  # in a batch


class Encoded(NamedTuple):
    """Some Docs of one source, as the encoder has read them."""

    docs: Sequence[Doc]
    windows: Windows
    states: Tensor  # (all the Docs' tokens, width)


class JointLosses:
    def __init__(self, weights: Adaptation, tokenizer: Any, transformer: Any):
        self.weights, self.tokenizer, self.transformer = weights, tokenizer, transformer
        self._seeds: dict[str, Tensor] = {}  # the vectors of those that have come up

    def encode(self, groups: Sequence[Sequence[Doc]]) -> list[Encoded]:
        each = [Windows.joined([read_windows(self.tokenizer, d) for d in docs]) for docs in groups]
        ids, lengths, members, sizes = self._tensors(Windows.joined(each)._asdict()).values()
        # A processor trains in integers instead.
        precision = in_bfloat16(self.transformer, wanted=ids.device.type != "cpu")
        with self.weights.updates.applied_to(self.transformer), precision:
            pieces = encode(self.transformer.train(self.weights.training), ids, lengths)
        tokens = mean_rows(pieces.float(), members, sizes)
        return list(map(Encoded, groups, each, tokens.split([len(one.sizes) for one in each])))

    def embed_seeds(self, texts: Iterable[str]) -> None:
        for new in minibatch((t for t in dict.fromkeys(texts) if t not in self._seeds), _SEEDS):
            vectors = torch.stack(embed_alone(self.tokenizer, self.transformer, new), 1)
            self._seeds.update(zip(new, vectors, strict=True))

    def of_points(self, episode: Episode, reviews: Encoded, descriptions: Encoded) -> Tensor:
        outputs = self.match(episode.clauses(), [reviews, descriptions])
        return episode.loss(self.weights.matcher.scorer, outputs)

    def match(self, clauses: Clauses, read: Sequence[Encoded]) -> Tensors:
        """The matcher's outputs. read: The clauses' Docs, in order."""
        words, states = self._words(in_sentences(clauses)), torch.cat([x.states for x in read])
        return self.weights.matcher(states=states[words["tokens"]], **words)

    def of_opinions(self, encoded: Encoded, episode: dict[str, Any]) -> Tensor:
        """episode: By `episodes.draw_episode`."""
        docs, mate, tokens = encoded.docs, self.weights.mate, encoded.states
        clauses = Clauses.of(docs, [doc.spans[SPANS_KEY] for doc in docs])
        words, golds = self._words(clauses), list(map(labels, docs))
        states = tokens[words["tokens"]]
        pooled = mate.pooler(states, words["lengths"], words["counts"])
        outputs = self.weights.milnet.head(pooled.clauses, words["counts"])
        if episode["categories"]:
            ids, _, members, sizes = self._tensors(encoded.windows._asdict()).values()
            forms = mean_rows(self.transformer.get_input_embeddings().weight, ids[members], sizes)
            outputs["mention.0"], outputs["signs.0"] = mate.read(
                pooled,
                states=states,
                forms=forms[words["tokens"]],
                by_match_alone=torch.rand(()).item() < _MATCH_ONLY,
                **words,
                **self._seed_inputs(episode["seeds"]),
            )
        stars = np.array([doc.cats.get("rating", np.nan) for doc in docs])
        loss = joint_loss(outputs, [EpisodeLabels(episode, golds, stars)], _LOSS_WEIGHTS)
        if self.weights.graph is not None:
            return loss + _SPANS * self.of_spans(docs, tokens) / CLAUSES
        if "language" in golds[0]:  # cut by rules; the English segmenter's boundaries carry over
            return loss
        return loss + _BOUNDARIES * self._of_boundaries(clauses, tokens) / CLAUSES

    def run_milnet(self, docs: Sequence[Doc]) -> list[dict[str, Any]]:
        """Passes them through the head for polarity and requests, and gives their labels."""
        words = self._words(Clauses.of(docs, [doc.spans[SPANS_KEY] for doc in docs]))
        self.weights.milnet(states=self.encode([docs])[0].states[words["tokens"]], **words)
        return list(map(labels, docs))

    def of_spans(self, docs: Sequence[Doc], tokens: Tensor) -> Tensor:
        if not (gold := self._tensors(_gold_spans(docs))):
            return tokens.new_zeros(())
        graph: Any = self.weights.graph
        marked, threshold = tokens[gold["marked"]], tokens.new_zeros(())  # the fragments are given
        scores = graph(marked, gold["passages"], threshold, gold["fragments"])
        return len(marked) * opinion_loss(scores, gold["parts"], gold["polarities"])

    def _of_boundaries(self, clauses: Clauses, tokens: Tensor) -> Tensor:
        tagger: Any = self.weights.tagger
        whole, own = self._words(Clauses.whole(clauses.docs)), self._words(clauses)
        firsts = (own["lengths"].cumsum(0) - own["lengths"])[own["lengths"] > 0]
        starts = torch.isin(whole["tokens"], own["tokens"][firsts]).float()
        logits = tagger(states=tokens[whole["tokens"]], **whole)["logits"]
        return functional.binary_cross_entropy_with_logits(logits, starts, reduction="sum")

    def _words(self, clauses: Clauses) -> Tensors:
        """What `read_pieces` gives, and `tokens`: each word's place among all the Docs' tokens."""
        arrays = read_pieces(SPELLING, clauses)
        return self._tensors({**arrays, "tokens": clauses.tokens[arrays["positions"]]})

    def _seed_inputs(self, seeds: dict[str, dict[str, float]]) -> Tensors:
        texts, weights = seed_weights(seeds)
        self.embed_seeds(texts)
        states, forms = torch.stack([self._seeds[text] for text in texts], 1)
        return {**self._tensors(weights), "seed_states": states, "seed_forms": forms}

    def _tensors(self, arrays: Arrays) -> Tensors:
        device = self.transformer.device
        return {name: torch.as_tensor(array, device=device) for name, array in arrays.items()}


def _gold_spans(docs: Sequence[Doc]) -> Arrays:
    """The arguments of `OpinionGraph` and its loss, for the Docs whose spans were marked."""
    marked: list[int] = []
    passages, opinions, first = [], [], 0
    for doc in docs:
        if "spans" in labels(doc):
            for sentiment, parts in labels(doc)["spans"]:
                moved = {(a + len(marked), b + len(marked), role) for a, b, role in parts}
                opinions.append((sentiment, moved))
            marked += range(first, first + len(doc))
            passages.append(len(doc))
        first += len(doc)
    if not (fragments := sorted({part for _, parts in opinions for part in parts})):
        return {}
    return {
        "marked": np.array(marked),
        "passages": np.array(passages),
        "fragments": np.array(fragments),
        "parts": np.array([[part in parts for part in fragments] for _, parts in opinions]),
        "polarities": np.array([(sentiment, 0) for sentiment, _ in opinions]),
    }
