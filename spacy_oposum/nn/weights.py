"""Modules as safetensors, with the settings that rebuild them."""

import json
import re
import zlib
from typing import Any, ClassVar, TypeVar

import safetensors.torch
import torch
from torch import Tensor, nn

from ..errors import OposumError

FORMAT = 1
_HEADER = "__header__"


class Network(nn.Module):
    """A module that `type(self)(**self.settings)` rebuilds, so that its weights can be loaded."""

    renamed: ClassVar[dict[str, str]] = {}  # prefixes of weights' names: as stored, and as now

    def __init__(self, **settings: Any):
        super().__init__()
        self.settings = settings


NetworkT = TypeVar("NetworkT", bound=Network)


def dump_weights(network: Network) -> bytes:
    # Copies, because safetensors refuses a layer that two parts of a network share.
    tensors = {name: v.cpu().contiguous().clone() for name, v in network.state_dict().items()}
    header = {"format": FORMAT, "settings": network.settings, "checksum": _checksum(tensors)}
    # A tensor, because safetensors gives metadata back from files only, not from bytes.
    tensors[_HEADER] = torch.frombuffer(bytearray(json.dumps(header).encode()), dtype=torch.uint8)
    return safetensors.torch.save(tensors)


def load_weights(kind: type[NetworkT], data: bytes) -> NetworkT:
    damaged = OposumError(
        f"The weights of {kind.__name__} are damaged. Install or train the pipeline again."
    )
    try:
        tensors = safetensors.torch.load(data)
        header = json.loads(tensors.pop(_HEADER).numpy().tobytes())
        version = int(header["format"])
    except (safetensors.SafetensorError, KeyError, ValueError) as error:
        raise damaged from error
    if version > FORMAT:
        raise OposumError(
            f"The weights of {kind.__name__} have format {version}, and this release reads up to "
            f"{FORMAT}. Upgrade spacy-oposum."
        )
    if header.get("checksum") != _checksum(tensors):
        raise damaged
    for old, new in kind.renamed.items():
        tensors = {re.sub(f"^{re.escape(old)}", new, name): v for name, v in tensors.items()}
    try:
        with torch.random.fork_rng(devices=[]):  # loading must not move the user's random state
            network = kind(**header["settings"])
        network.load_state_dict(tensors)
    except (KeyError, TypeError, RuntimeError) as error:
        raise damaged from error
    return network


def _checksum(tensors: dict[str, Tensor]) -> int:
    checksum = 0
    for name in sorted(tensors):
        checksum = zlib.crc32(tensors[name].flatten().view(torch.uint8).numpy().data, checksum)
    return checksum
