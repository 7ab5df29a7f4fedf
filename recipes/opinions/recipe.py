"""Prepares the corpus, runs `spacy train`, and parts the joint network into the components' two."""

from pathlib import Path
from typing import Any
from zlib import crc32

import spacy
from spacy.cli.train import train
from spacy.language import Language
from thinc.api import get_current_ops

from spacy_oposum.models.fast.bundled import FILES
from spacy_oposum.models.fast.opinions import WORDS_FILE, assemble_mate
from spacy_oposum.models.network import get_network, set_network
from spacy_oposum.nn.fast.opinions import ContextMilnet
from spacy_oposum.nn.fast.seed_attention import SeedAttention
from spacy_oposum.nn.weights import dump_weights
from spacy_oposum.pipeline.loading import default_pipeline

from . import episodes, joint, objective  # noqa: F401  (they register what the config names)
from .corpus import prepare

CONFIG = Path(__file__).with_name("opinions.cfg")
# The learned queries remember the aspects of training. Damped, they gain about a point of F1 on
# the development splits of domains left out, and lose a third of one on the others.
_QUERY_SHARE = 0.6


def train_opinions(data: Path, cache: Path, fold: str = "all") -> Path:
    """The folder of the trained joint network. With a fold, it has seen none of its domains."""
    corpus, output = cache / "opinions", cache / f"opinions-{fold}"
    prepare(data, corpus, cache, [fold])
    overrides = {
        "paths.corpus": str(corpus),
        "paths.dev": str(corpus / "dev.spacy"),
        "system.fold": fold,
    }
    train(CONFIG, output, use_gpu=getattr(get_current_ops(), "device_id", -1), overrides=overrides)
    return output / "model-last"


def export_weights(trained: Path, folder: Path) -> None:
    """Writes the files of `bundled/`."""
    milnet, attention, words = _parts(trained)
    (folder / WORDS_FILE).write_bytes(words.encode())
    for network in (milnet, attention):
        (folder / FILES[type(network)]).write_bytes(dump_weights(network))


def pipeline_with(trained: Path, fold: str) -> Language:
    """The bundled pipeline with these weights instead, as for scoring a fold."""
    milnet, attention, words = _parts(trained)
    nlp = default_pipeline()
    nlp.meta["left_out"] = fold
    networks = {"mate_aspects": assemble_mate(milnet, attention), "milnet_polarity": milnet}
    for name, network in networks.items():
        pipe: Any = nlp.get_pipe(name)
        set_network(pipe.model, network)
        pipe.model.get_ref("reader").attrs["words"] = words
    aspects: Any = nlp.get_pipe("mate_aspects")
    get_network(aspects.model).use_aspects(len(aspects.labels))
    return nlp


def _parts(trained: Path) -> tuple[ContextMilnet, SeedAttention, str]:
    pipe: Any = spacy.load(trained).get_pipe("mate_aspects")
    network = get_network(pipe.model)
    milnet = ContextMilnet(
        encoder=network.settings["encoder"], revision=f"{crc32(dump_weights(network)):08x}"
    )
    milnet.encoder.load_state_dict(network.encoder.state_dict())
    milnet.head.load_state_dict(network.head.state_dict())
    network.attention.key.weight.data *= _QUERY_SHARE
    return milnet, network.attention, pipe.model.get_ref("reader").attrs["words"]
