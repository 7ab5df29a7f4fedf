"""A public encoder: fetching it, and what it makes of seeds before it is adapted."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ...errors import OposumError
from ...nn.encoder.low_rank import encode
from ...nn.ragged import gathered_sum, group_mean, place_in_group
from .windows import read_alone

# Neither a pickle nor the copies of the weights for other frameworks.
_FILES = ("config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors")


def fetch_encoder(name: str, revision: str) -> str:
    """The encoder's folder. The hub is asked only for files that its local cache lacks."""
    from huggingface_hub import hf_hub_download

    if Path(name, "config.json").is_file():
        return name
    try:
        paths = [hf_hub_download(name, file, revision=revision) for file in _FILES]
    except Exception as error:  # the hub's own errors, and those of its HTTP client
        raise OposumError(
            f"This pipeline needs the public encoder {name}, which is not on this machine and "
            f"could not be downloaded ({type(error).__name__}). On a machine with a network, run\n"
            f"  hf download {name} {' '.join(_FILES)} --revision {revision}\n"
            "and copy its ~/.cache/huggingface here. Or save the whole pipeline there with "
            "`nlp.to_disk`: a saved one needs no network."
        ) from error
    return str(Path(paths[0]).parent)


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
