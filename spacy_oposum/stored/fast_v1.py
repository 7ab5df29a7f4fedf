"""Version 1 of the `fast` aspects, polarity and salience."""

import torch
from spacy.util import registry

from ..models.fast.lexicon import get_lexicon, require_readable
from ..models.fast.pieces import piece_reader
from ..models.network import ClauseModel, build_network, get_network
from ..nn.fast.salience import SalienceRanker
from ..nn.seeds import SeedMatrices
from ..nn.weights import Network
from ..seeds import Seeds
from .piece_mate import PieceMate
from .piece_milnet import PieceMilnet


@registry.architectures("spacy_oposum.FastMate.v1")
def build_fast_mate(mixed_precision: bool = False) -> ClauseModel:
    """For saved pipelines: a clause is compared with the seeds as a whole."""
    model = _build(PieceMate, mixed_precision)
    model.attrs["set_seeds"] = _set_seeds
    return model


@registry.architectures("spacy_oposum.FastMilnet.v1")
def build_fast_milnet(mixed_precision: bool = False) -> ClauseModel:
    """For saved pipelines: one sign a clause, and no requests."""
    return _build(PieceMilnet, mixed_precision)


@registry.architectures("spacy_oposum.SalienceRanker.v1")
def build_salience_ranker() -> ClauseModel:
    """For saved pipelines: the network of version 2, with their own weights."""
    return _build(SalienceRanker)


def _build(kind: type[Network], mixed_precision: bool = False) -> ClauseModel:
    model = build_network(piece_reader(""), kind, mixed_precision=mixed_precision)
    model.attrs["stored"] = True
    return model


def _set_seeds(model: ClauseModel, seeds: Seeds) -> None:
    network, pieces = get_network(model), model.get_ref("reader").attrs["pieces"]
    if network is None:
        return
    require_readable(pieces, seeds)
    texts = [word for words in seeds.values() for word in words]
    device = network.table.scales.device
    arrays = get_lexicon(pieces).look_up_texts(texts)
    vectors = network.embed(*(torch.from_numpy(array).to(device) for array in arrays))
    weights = vectors.new_tensor([weight for words in seeds.values() for weight in words.values()])
    counts = torch.tensor([len(words) for words in seeds.values()], device=device)
    network.use_seeds(SeedMatrices.of(vectors, weights, counts))
