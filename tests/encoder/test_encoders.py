"""Running public encoders of several families, and fetching them."""

import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
import torch

from spacy_oposum import OposumError
from spacy_oposum.models.encoder.pretrained import fetch_encoder
from spacy_oposum.models.encoder.quantized import encode_adapted
from spacy_oposum.nn.encoder.low_rank import LowRankUpdates

transformers = pytest.importorskip("transformers")


@pytest.mark.parametrize("family", ["bert", "mpnet", "xlm-roberta", "distilbert"])
@torch.no_grad()
def test_packed_and_in_integers_it_gives_what_it_gives_alone(tiny_encoder, family):
    model = transformers.AutoModel.from_pretrained(tiny_encoder("abcdefg", family)).eval()
    for name, weights in model.named_parameters():
        if weights.dim() > 1:  # large enough for a wrong layer or bias to show
            weights.normal_(std=1 if "relative" in name else 0.15)
    updates = LowRankUpdates(shapes=LowRankUpdates.shapes_of(model, 1), rank=2)
    for up in updates.ups:
        up.normal_(std=0.3)
    lengths = torch.tensor([3, 9, 3, 40, 9])
    ids = torch.randint(2, 12, (int(lengths.sum()),))
    with updates.applied_to(model):
        alone = torch.cat([model(each[None])[0][0] for each in ids.split(lengths.tolist())])

    full, rounded = (
        encode_adapted(model, updates, ids, lengths, quantize=q) for q in (False, True)
    )
    torch.testing.assert_close(full, alone, atol=1e-4, rtol=0)
    assert torch.cosine_similarity(rounded, alone).min() > 0.995
    first = encode_adapted(model, updates, ids[:3], lengths[:1], quantize=True)
    torch.testing.assert_close(first, rounded[:3], atol=1e-5, rtol=0)


@pytest.mark.parametrize(("status", "advice"), [(403, "refused"), (429, "too many requests")])
def test_the_hubs_refusal_is_named_and_it_is_told_nothing(status, advice, monkeypatch, tmp_path):
    from huggingface_hub import constants

    agents = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            agents.append(self.headers["user-agent"])
            self.send_error(status)

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr("time.sleep", lambda seconds: None)  # between its retries
        with pytest.raises(OposumError, match=f"HTTP status {status}. .*{advice}"):
            fetch_encoder("someone/encoder", "main")
        server.shutdown()
    assert agents and not any("torch" in agent for agent in agents)
    assert not constants.HF_HUB_DISABLE_TELEMETRY


def test_onnx_runtime_is_told_to_keep_no_telemetry_before_its_import():
    code = (
        "import spacy_oposum, os, sys; print(os.environ[sys.argv[1]], 'onnxruntime' in sys.modules)"
    )
    plain = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    command = [sys.executable, "-c", code, "ORT_DISABLE_TELEMETRY"]
    assert subprocess.check_output(command, env=plain).split() == [b"1", b"False"]
