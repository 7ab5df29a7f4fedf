"""The network that is trained: the encoder's updates and every head at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Model
from thinc.util import get_torch_default_device
from torch import Tensor
from torch.nn import functional

from spacy_oposum.models.clauses import Clauses
from spacy_oposum.models.encoder.bundled import new_weights
from spacy_oposum.models.encoder.pretrained import embed_alone, fetch_encoder, mean_rows, quiet_hub
from spacy_oposum.models.encoder.spelling import SPELLING
from spacy_oposum.models.encoder.windows import Windows, read_windows
from spacy_oposum.models.fast.pieces import read_pieces, seed_weights
from spacy_oposum.models.network import Arrays, ClauseModel, build_network
from spacy_oposum.nn.encoder.adaptation import Adaptation
from spacy_oposum.nn.encoder.low_rank import encode
from spacy_oposum.nn.fast.context import States
from spacy_oposum.nn.opinion_graph import opinion_loss
from spacy_oposum.training.gold import SPANS_KEY

from ..opinions.episodes import GIVEN, episodes_of

# The weights of the side tasks' losses, which are sums, against that of the labels.
_STATEMENT, _SPANS, _BOUNDARIES = 3.0, 0.25, 0.3
_STATEMENTS = 16  # clauses a batch that the plain encoder also reads, alone


class JointAdaptation(Adaptation):
    """`public` holds the encoder, in a list so that it is not saved with the weights."""

    public: list[Any]
    match_only: float

    def forward(self, **inputs: Any) -> dict[str, Tensor]:
        """-> what `JointNetwork` gives, and "side_loss"; nothing where there are no episodes"""
        if "ids" not in inputs:
            return {}
        (transformer,) = self.public
        ids, members, sizes = inputs["ids"], inputs["members"], inputs["sizes"]
        with self.updates.applied_to(transformer):
            tokens = mean_rows(encode(transformer, ids, inputs["windows"]), members, sizes)
        forms = mean_rows(transformer.get_input_embeddings().weight, ids[members], sizes)
        states, forms = tokens[inputs["tokens"]], forms[inputs["tokens"]]
        lengths, counts = inputs["lengths"], inputs["counts"]
        pooled = self.mate.pooler(states, lengths, counts)
        outputs = self.milnet.head(pooled.clauses, counts)

        by_episode = counts.split(inputs["episode_docs"].tolist())
        clauses = [int(each.sum()) for each in by_episode]
        words = [int(each.sum()) for each in lengths.split(clauses)]
        parts = {
            "pooled": list(map(States, pooled.words.split(words), pooled.clauses.split(clauses))),
            "states": states.split(words),
            "forms": forms.split(words),
            "lengths": lengths.split(clauses),
            "counts": by_episode,
        }
        for i in range(len(by_episode)):
            own = {k.partition(".")[0]: v for k, v in inputs.items() if k.endswith(f".{i}")}
            if own:
                own |= {name: each[i] for name, each in parts.items()}
                alone = torch.rand(()).item() < self.match_only
                reading = self.mate.read(**own, by_match_alone=alone)
                outputs[f"mention.{i}"], outputs[f"signs.{i}"] = reading
        return {**outputs, "side_loss": self._side_loss(tokens, states, inputs)}

    def _side_loss(self, tokens: Tensor, states: Tensor, inputs: dict[str, Tensor]) -> Tensor:
        said = self.mate.statements(states, inputs["lengths"])[inputs["sampled"]]
        loss = _STATEMENT * (1 - functional.cosine_similarity(said, inputs["alone"])).sum()
        if self.graph is not None and "fragments" in inputs:
            marked = tokens[inputs["marked"]]
            threshold = marked.new_zeros(())  # unused, since the fragments are given
            scores = self.graph(marked, inputs["passages"], threshold, inputs["fragments"])
            spans = opinion_loss(scores, inputs["parts"], inputs["polarities"])
            loss = loss + _SPANS * len(marked) * spans
        if self.tagger is not None:
            whole = {"shapes": inputs["shapes"], "lengths": inputs["doc_words"]}
            loss = loss + _BOUNDARIES * functional.binary_cross_entropy_with_logits(
                self.tagger(states=states, **whole)["logits"],
                inputs["starts"].float(),
                weight=inputs["segmented"].float(),
                reduction="sum",
            )
        return loss


@registry.architectures("spacy_oposum.JointAdaptation.v1")
def build_joint_adaptation(
    name: str, revision: str, layers: int, rank: int, match_only: float, multilingual: bool
) -> ClauseModel:
    """For rebuilding the bundled adaptations: of the encoder's last `layers`, at this `rank`."""
    from transformers import AutoModel, AutoTokenizer

    folder = fetch_encoder(name, revision)
    with quiet_hub():
        transformer = AutoModel.from_pretrained(folder, add_pooling_layer=False)
    transformer.requires_grad_(False).eval().to(get_torch_default_device())
    network = new_weights(JointAdaptation, transformer, layers, rank, segments=multilingual)
    network.public, network.match_only = [transformer], match_only
    network.requires_grad_(True)
    network.mate.form_centre.requires_grad_(False)
    read = partial(_read, AutoTokenizer.from_pretrained(folder), transformer, {})
    model = build_network(Model("episodes", read), JointAdaptation, network=network)
    model.attrs["set_seeds"] = lambda model, seeds: None  # each episode brings its own
    return model


def _read(
    tokenizer: Any, transformer: Any, known: dict, model: Model, clauses: Clauses, is_train: bool
) -> tuple[Arrays, Callable]:
    """known: The vectors of the seeds that have come up."""
    if not (episodes := episodes_of(clauses.docs)):
        return {}, lambda gradients: []
    docs = [clauses.docs[i] for _, members in episodes for i in members]
    clauses = Clauses.of(docs, [doc.spans[SPANS_KEY] for doc in docs])
    layout = read_pieces(SPELLING, clauses)
    windows = Windows.joined([read_windows(tokenizer, doc) for doc in docs])
    spans = [span for doc in docs for span in doc.spans[SPANS_KEY]]
    sampled = np.random.permutation(len(spans))[:_STATEMENTS]
    alone, _ = embed_alone(tokenizer, transformer, [spans[i].text for i in sampled])
    arrays = {
        "ids": windows.ids,
        "windows": windows.lengths,
        "members": windows.members,
        "sizes": windows.sizes,
        "tokens": clauses.tokens[layout["positions"]],
        "lengths": layout["lengths"],
        "counts": layout["counts"],
        "episode_docs": np.array([len(members) for _, members in episodes]),
        "sampled": sampled,
        "alone": alone.cpu().numpy(),
        **_gold_boundaries(clauses, layout["lengths"]),
        **_gold_spans(docs),
    }
    for i, (episode, _) in enumerate(episodes):
        if episode["categories"]:
            texts, weights = seed_weights(episode["seeds"])
            if new := [text for text in texts if text not in known]:
                vectors = torch.stack(embed_alone(tokenizer, transformer, new), 1).cpu().numpy()
                known.update(zip(new, vectors, strict=True))
            states, forms = np.stack([known[text] for text in texts], 1)
            seeds = {**weights, "seed_states": states, "seed_forms": forms}
            arrays |= {f"{name}.{i}": array for name, array in seeds.items()}
    return arrays, lambda gradients: []


def _gold_boundaries(clauses: Clauses, lengths: np.ndarray) -> Arrays:
    """The English segmenter's are learned. Other languages were cut by rules, and follow."""
    whole = read_pieces(SPELLING, Clauses.whole(clauses.docs))
    starts = np.zeros(lengths.sum(), bool)
    starts[(lengths.cumsum() - lengths)[lengths > 0]] = True
    english = ["language" not in doc.user_data[GIVEN] for doc in clauses.docs]
    return {
        "shapes": whole["shapes"],
        "doc_words": whole["lengths"],
        "starts": starts,
        "segmented": np.repeat(english, whole["lengths"]),
    }


def _gold_spans(docs: Sequence[Doc]) -> Arrays:
    """The arguments of `OpinionGraph` and its loss, for the Docs whose spans were marked."""
    marked: list[int] = []
    passages, opinions, first = [], [], 0
    for doc in docs:
        if "spans" in doc.user_data[GIVEN]:
            for sentiment, parts in doc.user_data[GIVEN]["spans"]:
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
