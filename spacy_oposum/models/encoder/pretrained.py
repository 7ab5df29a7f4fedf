"""A public encoder: fetching it, and what it makes of seeds before it is adapted."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ...devices import has_bfloat16
from ...errors import OposumError
from ...nn.encoder.low_rank import encode
from ...nn.ragged import gathered_sum, group_mean, place_in_group
from .windows import read_alone

# Neither a pickle nor the copies of the weights for other frameworks.
_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")
_TELEMETRY = "HF_HUB_DISABLE_TELEMETRY"
_ADVICE = {
    401: "Check the name. If the model is private, log in with `hf auth login`.",
    403: "Access is refused: by a proxy or firewall, or because the model is gated.",
    404: f"Check the name and revision. It must have the files {', '.join(_FILES)}.",
    429: "It has had too many requests from here: wait a few minutes, or set HF_TOKEN.",
}


def fetch_encoder(name: str, revision: str) -> str:
    """The encoder's folder. The hub is asked only for files that its local cache lacks."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    def fetch(file: str) -> str:
        cached = try_to_load_from_cache(name, file, revision=revision)
        return cached if isinstance(cached, str) else hf_hub_download(name, file, revision=revision)

    if Path(name, "config.json").is_file():
        return name
    try:
        with quiet_hub():
            paths = list(map(fetch, _FILES))
    except Exception as error:  # the hub's own errors, and those of its HTTP client
        raise OposumError(
            f"This pipeline needs the encoder {name}, which is neither a folder with a config.json "
            f"nor in this machine's cache. {_cause(error)} Or, on another machine, run\n"
            f"  hf download {name} {' '.join(_FILES)} --revision {revision}\n"
            "and copy its ~/.cache/huggingface here. Or save the whole pipeline there with "
            "`nlp.to_disk`: a saved one needs no network."
        ) from error
    return str(Path(paths[0]).parent)


def _cause(error: BaseException) -> str:
    """The hub's client reports most refusals as a missing file, with the real error behind it."""
    behind: BaseException | None = error
    while behind is not None:
        if status := getattr(getattr(behind, "response", None), "status_code", None):
            advice = _ADVICE.get(status, "Try again later.")
            return f"The Hugging Face hub answered with HTTP status {status}. {advice}"
        behind = behind.__cause__
    if isinstance(error, ValueError):
        return "It is no model's name on the Hugging Face hub either: check it."
    if isinstance(error, OSError) and error.errno:
        return f"It could not be saved: {error}."
    return "The Hugging Face hub could not be reached: check the network, and HF_HUB_OFFLINE."


@contextmanager
def quiet_hub() -> Iterator[None]:
    """For loading an encoder: no telemetry, and no kernels fetched for a GPU, which are code.

    A user who has set USE_HUB_KERNELS is obeyed.
    """
    with ExitStack() as undo:
        # Its client read the variable when spaCy imported it, so the constant is set instead.
        if constants := sys.modules.get("huggingface_hub.constants"):
            undo.callback(setattr, constants, _TELEMETRY, getattr(constants, _TELEMETRY))
            setattr(constants, _TELEMETRY, True)
        for variable, value in {_TELEMETRY: "1", "USE_HUB_KERNELS": "NO"}.items():
            if variable not in os.environ:
                os.environ[variable] = value
                undo.callback(os.environ.pop, variable, None)
        yield


@contextmanager
def in_bfloat16(transformer: Any, *, wanted: bool) -> Iterator[None]:
    """Where the hardware has it."""
    device = transformer.device
    with ExitStack() as stack:
        if wanted and has_bfloat16(device):
            stack.enter_context(torch.autocast(device.type, torch.bfloat16))
            if device.type == "cpu":  # the fused kernel's backward pass is several times slower
                attention = transformer.config._attn_implementation
                stack.callback(transformer.set_attn_implementation, attention)
                transformer.set_attn_implementation("eager")
        yield


@torch.no_grad()
def embed_alone(tokenizer: Any, transformer: Any, texts: Sequence[str]) -> tuple[Tensor, Tensor]:
    """-> (texts, width) each: the sentence vector, and the mean of the pieces' input vectors"""
    ids, lengths = (
        torch.from_numpy(array).to(transformer.device) for array in read_alone(tokenizer, texts)
    )
    vectors = group_mean(encode(transformer.eval(), ids, lengths), lengths)
    places = place_in_group(lengths)
    inner = (places > 0) & (places.roll(-1) > 0)
    return vectors, mean_rows(transformer.get_input_embeddings().weight, ids[inner], lengths - 2)


def mean_rows(table: Tensor, rows: Tensor, sizes: Tensor) -> Tensor:
    """(groups, width): the mean of each group of `rows` of the table; zeros for an empty one."""
    return gathered_sum(table, rows, sizes) / sizes.clamp(min=1)[:, None]
