"""Trains aspects, signs and requests in two stages, and writes the components' weights.

The first stage starts from nothing, and learns from the labelled sets and a teacher. The second
adds the coded domains, and has the first as its teacher.
"""

from pathlib import Path
from typing import Any
from zlib import crc32

import spacy
from spacy.cli.train import train
from thinc.api import get_current_ops

from spacy_oposum.models.fast.bundled import FILES
from spacy_oposum.models.fast.opinions import WORDS_FILE, lexicon_of
from spacy_oposum.models.network import get_network
from spacy_oposum.nn.fast.opinions import ContextMilnet
from spacy_oposum.nn.weights import dump_weights

from ...request_head import refit_requests
from . import episodes, objective  # noqa: F401  (they register what the config names)
from .corpus import prepare
from .fine_tuning import fine_tune, packed_corpus
from .joint import JointNetwork
from .packed import Episode, PackedReview, run_network

CONFIG = Path(__file__).with_name("opinions.cfg")
# The learned queries remember the aspects of training, so they are damped after each stage.
# These and the shift of a logit were chosen on the development domains and splits.
_QUERY_SHARES = 0.6, 0.8
_COMPLAINT_SHIFT = 0.5


def build_opinions(data: Path, cache: Path, folder: Path) -> None:
    """Writes the vocabulary and the two weight files of `bundled/` to `folder`."""
    corpus, output = cache / "opinions", cache / "opinions-first-stage"
    prepare(data, corpus, cache)
    overrides = {"paths.corpus": str(corpus), "paths.dev": str(corpus / "dev.spacy")}
    train(CONFIG, output, use_gpu=getattr(get_current_ops(), "device_id", -1), overrides=overrides)
    pipe: Any = spacy.load(output / "model-last").get_pipe("mate_aspects")
    network, reader = get_network(pipe.model), pipe.model.get_ref("reader")
    network.attention.key.weight.data *= _QUERY_SHARES[0]

    lexicon = lexicon_of(reader)
    packed = packed_corpus(data, network, lexicon)
    tuned = fine_tune(network, packed, lexicon)

    def run(reviews: list[PackedReview]) -> list[dict[str, Any]]:
        run_network(tuned.eval(), [Episode({"categories": []}, reviews)], lexicon)
        return [review.gold for review in reviews]

    refit_requests(tuned.head.request, packed.reviews, packed.plan, run)
    (folder / WORDS_FILE).write_bytes(reader.attrs["words"].encode())
    export_weights(calibrated(tuned), folder)


def calibrated(network: JointNetwork) -> JointNetwork:
    """In place. Thresholds move in the weights, so that saved pipelines keep their own."""
    network.attention.key.weight.data *= _QUERY_SHARES[1]
    network.attention.clause.bias.data[-1] += _COMPLAINT_SHIFT
    return network


def export_weights(network: JointNetwork, folder: Path) -> None:
    """Parts the joint network into the components' two."""
    milnet = ContextMilnet(
        encoder=network.settings["encoder"], revision=f"{crc32(dump_weights(network)):08x}"
    )
    milnet.encoder.load_state_dict(network.encoder.state_dict())
    milnet.head.load_state_dict(network.head.state_dict())
    for part in (milnet, network.attention):
        (folder / FILES[type(part)]).write_bytes(dump_weights(part))
