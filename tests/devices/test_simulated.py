"""Every registered architecture under a simulated GPU. It does not replace a run on a real one."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import partial

import numpy as np
import pytest
import spacy
import torch
from thinc.api import Adam, MPSOps, get_current_ops, set_current_ops

from spacy_oposum.analysis import scoring
from spacy_oposum.devices import missing_for_gpu
from spacy_oposum.models import shim
from spacy_oposum.models.encoder import fine_tuned as transformer
from spacy_oposum.models.encoder import pretrained
from spacy_oposum.models.encoder.optimizer import make_fine_tuning_adam


def parameters(nlp, name):
    shims = [shim for layer in nlp.get_pipe(name).model.walk() for shim in layer.shims]
    return [parameter for shim in shims for parameter in shim._model.parameters()]


def train_and_predict(nlp, name, examples, optimizer):
    before = [parameter.detach().clone() for parameter in parameters(nlp, name)]
    earlier = [each for each in nlp.pipe_names[:-1] if each != "review_transformer"]
    for _ in range(2):  # spaCy gives a shared encoder its gradient one step late
        losses = nlp.update(examples, sgd=optimizer, annotates=earlier)
    after = parameters(nlp, name)
    assert np.isfinite(list(losses.values())).all()
    assert all(parameter.isfinite().all() for parameter in after)
    learned = not all(map(torch.equal, before, after))
    assert learned or not after
    nlp.from_bytes(nlp.to_bytes())
    docs = list(nlp.pipe([example.text for example in examples] + [""]))
    assert docs[0].spans


def test_the_simulation_refuses_what_a_device_would(gpu):
    there = torch.ones(2).to("mps") * 2
    assert there.cpu().numpy().tolist() == [2, 2]
    without_kernel = partial(there.put_, there.long() - 2, there)
    for mistake in (there.numpy, there.double, lambda: there + torch.ones(2), without_kernel):
        with pytest.raises((TypeError, RuntimeError), match="device"):
            mistake()


def test_each_architecture_learns_and_predicts(gpu, build, architecture):
    nlp, name, examples = build(architecture)
    train_and_predict(nlp, name, examples, Adam(0.01))
    assert gpu.calls and all(map(gpu.holds, parameters(nlp, name)))


def test_mixed_precision_learns_and_predicts(gpu, build, architecture, monkeypatch):
    asked = []
    monkeypatch.setattr(shim, "has_bfloat16", lambda device: not asked.append(device))
    nlp, name, examples = build(architecture, mixed_precision=True)
    if not nlp.config["components"][name]["model"].get("mixed_precision"):
        pytest.skip("It has no such setting, or is a transformer.")
    train_and_predict(nlp, name, examples, Adam(0.01))
    assert asked


def test_the_fine_tuning_optimizer_learns(gpu, build):
    train_and_predict(*build("FastMilnet.v2"), make_fine_tuning_adam(0.01))


def test_a_transformer_computes_in_bfloat16(gpu, encoder, monkeypatch):
    pytest.importorskip("spacy_transformers")
    monkeypatch.setattr(pretrained, "has_bfloat16", lambda device: True)
    model = transformer.build_transformer(
        encoder, lambda docs: [[d[:]] for d in docs], True, in_prediction_too=True
    )
    model.initialize()
    seen = []
    layer = model.transformer.encoder.layer[0].intermediate.dense
    layer.register_forward_hook(lambda *call: seen.append(call[-1].dtype))
    for is_train in (True, False):
        model([spacy.blank("en")("the sound is great")], is_train)
    assert seen == [torch.bfloat16] * 2


def test_every_task_of_a_worker_has_the_device(gpu, monkeypatch, tmp_path):
    scorer = scoring.load_scorer(None, "cpu").saved(tmp_path)._replace(device="gpu")
    monkeypatch.setattr(scoring, "use_device", lambda device: set_current_ops(MPSOps()))
    seen = []
    monkeypatch.setattr(scoring.Scorer, "scored", lambda *_: seen.append(get_current_ops().name))
    for _ in range(2):
        Context().run(scorer.scored, [])
    assert seen == ["mps", "mps"]


@pytest.mark.parametrize("kind", ["AdaptedTransformer.v2", "TransformerTok2Vec.v1"])
def test_an_encoder_is_loaded_without_kernels_from_the_hub(build, kind, monkeypatch):
    model = pytest.importorskip("transformers").PreTrainedModel
    monkeypatch.delenv("USE_HUB_KERNELS", raising=False)
    asked = []
    monkeypatch.setattr(model, "set_use_kernels", lambda _, use, *a, **k: asked.append(use), False)
    build(kind)
    assert not any(asked) and "USE_HUB_KERNELS" not in os.environ


def test_a_new_thread_runs_the_heads_on_their_device(gpu, build, monkeypatch):
    nlp, _, _ = build("EncoderMilnet.v1")
    pipe, seen = nlp.get_pipe("milnet_polarity"), []
    docs = [nlp("the sound is great")]
    monkeypatch.setattr(
        type(pipe.model), "predict", lambda *_: seen.append(get_current_ops()) or {}
    )
    with ThreadPoolExecutor(1) as thread:
        thread.submit(pipe.predict, docs).result()
    assert [ops.name for ops in seen] == ["mps"]


@pytest.mark.parametrize(("cuda", "package"), [("12.6", "cupy-cuda12x"), ("13.0", "cupy-cuda13x")])
def test_the_advice_on_cupy_follows_pytorchs_cuda(monkeypatch, cuda, package):
    monkeypatch.setattr(torch.version, "cuda", cuda)
    monkeypatch.setattr("thinc.compat.has_cupy", False)
    assert f"CuPy (pip install {package})" in missing_for_gpu()
