"""Prepares the corpus, runs `spacy train`, and takes the adaptation out of what that saved."""

from pathlib import Path
from typing import Any

import spacy
from spacy.cli.train import train
from thinc.api import get_current_ops

from spacy_oposum.models.network import get_network
from spacy_oposum.nn.encoder.adaptation import Adaptation
from spacy_oposum.nn.weights import dump_weights, load_weights
from spacy_oposum.pipeline.ready import READY

from ..opinions import episodes, objective  # noqa: F401  (they register what the config names)
from . import joint  # noqa: F401
from .corpus import prepare

CONFIG = Path(__file__).with_name("adaptation.cfg")
# What one core trains in about an hour.
STEPS = {"transformer": 2000, "multilingual": 1400}
# The learned queries remember the aspects of training. Damped, they do better on the development
# splits of domains left out, and as well on the others.
_QUERY_SHARE = 0.5


def train_adaptation(name: str, data: Path, cache: Path) -> Adaptation:
    ready, corpus, output = READY[name], cache / name, cache / f"{name}-trained"
    multilingual = len(ready.languages) > 1
    prepare(data, corpus, cache, multilingual=multilingual)
    system = {"encoder": ready.encoder, "revision": ready.revision, "multilingual": multilingual}
    system["steps"] = STEPS[name]
    overrides = {f"system.{key}": value for key, value in system.items()}
    overrides |= {"paths.corpus": str(corpus), "paths.dev": str(corpus / "dev.spacy")}
    train(CONFIG, output, use_gpu=getattr(get_current_ops(), "device_id", -1), overrides=overrides)
    return saved_adaptation(output / "model-last")


def saved_adaptation(trained: Path) -> Adaptation:
    """Rounded to the half precision in which the package holds it."""
    pipe: Any = spacy.load(trained).get_pipe("mate_aspects")
    network = get_network(pipe.model)
    network.mate.attention.key.weight.data *= _QUERY_SHARE
    return load_weights(Adaptation, packed(network))


def packed(adaptation: Adaptation) -> bytes:
    return dump_weights(adaptation.half())
