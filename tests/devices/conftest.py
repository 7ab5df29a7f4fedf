"""A simulated GPU, and a small pipeline around each registered architecture."""

import re
from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from weakref import WeakSet

import numpy as np
import pytest
import spacy
import torch
import yaml
from spacy.tokens import Span
from spacy.training import Example
from spacy.util import registry
from thinc.api import MPSOps, get_current_ops, set_current_ops
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves, tree_map

from spacy_oposum.models.paper.words import LEMMAS, WORDS, WordVectors

DEVICE, CPU = torch.device("mps", 0), torch.device("cpu")


@cache
def missing_on_mps():
    """The operators of which PyTorch's own table has no form that runs on a Mac's GPU."""
    table = files("torchgen") / "packaged/ATen/native/native_functions.yaml"
    forms = {
        f["func"].partition("(")[0]: f for f in yaml.load(table.read_bytes(), yaml.CSafeLoader)
    }

    def runs(form):
        if "structured_delegate" in form and runs(forms[form["structured_delegate"]]):
            return True
        keys = ", ".join(form.get("dispatch", ["Composite"] * ("structured_delegate" not in form)))
        return bool(re.search(r"\b(MPS\b|Composite)", keys))

    running = {name.partition(".")[0] for name, form in forms.items() if runs(form)}
    return {name.partition(".")[0] for name in forms} - running


class SimulatedDevice(TorchFunctionMode):
    """Computes on the CPU, tags what would be on a Mac's GPU, and refuses what that would."""

    # Of these, PyTorch takes some arguments from the CPU.
    MIXING = {"__getitem__", "__setitem__", "copy_", "gru", "_has_compatible_shallow_copy_type"}

    def __init__(self):
        super().__init__()
        self.storages = WeakSet()
        self.calls = 0

    def holds(self, tensor):
        with torch._C.DisableTorchFunction():
            return tensor.untyped_storage() in self.storages

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        name = function.__name__
        if name in ("__get__", "__set__"):
            return self.attribute(function, args)
        if name == "_parse_to":
            return function(*args, **kwargs)
        if name in ("to", "cpu"):
            return self.move(name, *args, **kwargs)
        tensors = [x for x in tree_leaves((args, kwargs)) if isinstance(x, torch.Tensor)]
        there = any(map(self.holds, tensors))
        if there and name in ("numpy", "__array__", "__dlpack__"):
            raise TypeError("A tensor on the device cannot go to NumPy.")
        if there and name in missing_on_mps():
            raise NotImplementedError(f"The device has no kernel for {name}.")
        if name in self.MIXING:
            if name.endswith("item__") and there and not self.holds(args[0]):
                raise RuntimeError("A tensor on the CPU is indexed from the device.")
            there = self.holds(args[0])
        elif there and any(x.dim() and not self.holds(x) for x in tensors):
            raise RuntimeError(f"{name} is given tensors on two devices.")
        if kwargs.get("device") is not None:
            there = torch.device(kwargs["device"]).type == DEVICE.type
            kwargs = {**kwargs, "device": CPU}
            if there and name in ("as_tensor", "asarray"):
                return self.tag(function(*args, **kwargs).clone())
        result = function(*args, **kwargs)
        return tree_map(self.tag, result) if there and name not in ("tolist", "size") else result

    def attribute(self, function, args):
        name, there = function.__self__.__name__, self.holds(args[0])
        if there and function.__name__ == "__get__":
            known = {"device": DEVICE, "is_cpu": False, "is_mps": True}
            return known[name] if name in known else self.tag(function(*args))
        return function(*args)

    def move(self, name, tensor, *args, copy=False, **kwargs):
        device, dtype, *_ = (
            (CPU, None) if name == "cpu" else torch._C._nn._parse_to(*args, **kwargs)
        )
        if args and isinstance(args[0], torch.Tensor):
            device = DEVICE if self.holds(args[0]) else CPU
        there = self.holds(tensor) if device is None else device.type == DEVICE.type
        moved = tensor.to(dtype or tensor.dtype, copy=copy or there != self.holds(tensor))
        return self.tag(moved) if there else moved

    def tag(self, value):
        if isinstance(value, torch.Tensor):
            if value.dtype == torch.float64:
                raise TypeError("The device has no float64.")
            self.storages.add(value.untyped_storage())
            self.calls += 1
        return value


@pytest.fixture
def gpu(monkeypatch):
    autocast = torch.autocast
    monkeypatch.setattr(
        torch,
        "autocast",
        lambda device_type, *args, **kwargs: autocast("cpu", *args, **kwargs),
    )
    ops = get_current_ops()
    set_current_ops(MPSOps())
    with SimulatedDevice() as device:
        yield device
    set_current_ops(ops)


CLAUSES = ["the sound is great ,", "but the battery is awful .", "the price is poor ."]
VOCABULARY = sorted({word for clause in CLAUSES for word in clause.split()})
SEEDS = {"sound": ["sound"], "battery": ["battery"], "price": ["price"]}
CNN = {
    "@architectures": "spacy.HashEmbedCNN.v2",
    **{"width": 16, "depth": 1, "embed_size": 50, "window_size": 1, "maxout_pieces": 2},
    **{"subword_features": False, "pretrained_vectors": None},
}
# Each architecture's component and objective. One that is some factory's default needs no entry.
HOSTS = {
    "FastSegmenter.v1": ("edu_segmenter", "BoundaryObjective.v1"),
    "Mate.v1": ("mate_aspects", "ReconstructionObjective.v1"),
    "Abae.v1": ("mate_aspects", "ReconstructionObjective.v1"),
    "WordMilnet.v1": ("milnet_polarity", "RatingObjective.v1"),
    "PolarMargin.v1": ("opinion_summarizer", None),
    "EncoderSegmenter.v1": ("edu_segmenter", "BoundaryObjective.v1"),
    "EncoderMate.v1": ("mate_aspects", "SelfTrainingObjective.v1"),
    "EncoderMilnet.v1": ("milnet_polarity", "RatingObjective.v1"),
    "TransformerTok2Vec.v1": ("opinion_spans", None),
}
CLAUSE_PIPES = ["edu_segmenter", "mate_aspects", "milnet_polarity", "opinion_summarizer"]


def pytest_generate_tests(metafunc):
    if "architecture" in metafunc.fixturenames:
        entries = distribution("spacy-oposum").entry_points.select(group="spacy_architectures")
        names = {e.name.partition(".")[2] for e in entries if ".stored." not in e.module}
        # These have only the weights of a recipe: see tests/recipes.
        names = [name for name in names if not re.search("EncoderOpinionGraph|Matcher", name)]
        metafunc.parametrize("architecture", sorted(names))


@pytest.fixture(scope="session")
def encoder(tiny_encoder):
    return tiny_encoder(VOCABULARY)


@pytest.fixture(scope="session")
def vectors(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors")
    names = ["", *VOCABULARY]
    table = np.random.default_rng(0).normal(size=(len(names), 16)).astype("float32")
    for file in (LEMMAS, WORDS):
        WordVectors(names, {word: row for row, word in enumerate(names)}, table).write(
            folder / file
        )
    return str(folder)


def host_of(architecture):
    nlp = spacy.blank("en")
    for factory in (*CLAUSE_PIPES, "opinion_spans", "review_transformer"):
        default = nlp.get_factory_meta(factory).default_config["model"]["@architectures"]
        if default == f"spacy_oposum.{architecture}":
            return factory, None
    assert architecture in HOSTS, "Name the component that this architecture serves in HOSTS."
    return HOSTS[architecture]


def make_example(nlp, clauses, rating):
    doc = nlp.make_doc(" ".join(clauses))
    ends = np.cumsum([len(clause.split()) for clause in clauses]).tolist()
    doc.spans["edus"] = [doc[a:b] for a, b in zip([0, *ends], ends, strict=False)]
    aspects = [[next(word for word in clause.split() if word in SEEDS)] for clause in clauses]
    signs = [1.0 if "great" in clause else -1.0 for clause in clauses]
    gold = {"gold_aspects": aspects, "gold_polarity": signs, "gold_salience": [1.0] * len(signs)}
    doc.spans["edus"].attrs.update(gold)
    doc.spans["opinions"] = [Span(doc, 3, 4, "positive"), Span(doc, 1, 2, "target")]
    doc.cats["rating"] = rating
    return Example(nlp.make_doc(doc.text), doc)


@pytest.fixture
def build(request, vectors):
    """An initialized pipeline that uses the architecture, the component's name, and examples."""

    def build(architecture, **settings):
        nlp, (host, objective) = spacy.blank("en"), host_of(architecture)
        name = f"spacy_oposum.{architecture}"
        accepted = registry.architectures.get(name).__annotations__
        settings = {"vectors": vectors, "topics": 3, **settings}
        model = {"@architectures": name} | {k: v for k, v in settings.items() if k in accepted}
        config = {"model": model}
        if "name" in accepted or "upstream" in accepted:
            pytest.importorskip("spacy_transformers")
            encoder = {"name": request.getfixturevalue("encoder")}
            model |= encoder if "name" in accepted else {}
            model |= {"mixed_precision": False} if "mixed_precision" in accepted else {}
        if "upstream" in accepted:
            nlp.add_pipe("review_transformer", config={"model": encoder})
        if "tok2vec" in accepted:
            model["tok2vec"] = CNN
        elif host == "opinion_spans":
            config["model"] = {"@architectures": "spacy_oposum.OpinionGraph.v1", "tok2vec": model}
        if objective:
            config["objective"] = {"@misc": f"spacy_oposum.{objective}"}
        if host in CLAUSE_PIPES:
            for earlier in CLAUSE_PIPES[1 : CLAUSE_PIPES.index(host)]:
                nlp.add_pipe(earlier, config={"seeds": SEEDS} if earlier == "mate_aspects" else {})
        nlp.add_pipe(host, config=config | ({"seeds": SEEDS} if host == "mate_aspects" else {}))
        if host == "review_transformer":  # it learns through a listener
            listener = {"@architectures": "spacy_oposum.EncoderMilnet.v1"}
            nlp.add_pipe("milnet_polarity", config={"model": listener})
        examples = [make_example(nlp, CLAUSES[i % 3 :], 1 + i) for i in range(5)]
        nlp.initialize(lambda: examples)
        return nlp, host, examples

    return build
