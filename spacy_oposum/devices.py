"""Chooses where models run, before any is built or loaded."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal, get_args

from .errors import OposumError

if TYPE_CHECKING:
    import torch

Device = Literal["auto", "cpu", "gpu"]
_HUB_KERNELS = "USE_HUB_KERNELS"


def missing_for_gpu() -> list[str]:
    """What this machine lacks to use a GPU; nothing if it can."""
    import torch
    from thinc import compat

    missing = []
    if not torch.backends.cuda.is_built():
        missing.append("a CUDA build of PyTorch")
    elif not torch.cuda.is_available():
        missing.append("an NVIDIA GPU and driver that PyTorch can see")
    if not compat.has_cupy:
        missing.append("CuPy (pip install cupy-cuda12x, or the one for your CUDA)")
    elif not compat.has_cupy_gpu:
        missing.append("a GPU that CuPy can see")
    return missing


def has_bfloat16(device: "torch.device") -> bool:
    """In hardware: where it is emulated, it is several times slower than float32."""
    import torch

    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


@contextmanager
def without_hub_kernels() -> Iterator[None]:
    """For loading a pretrained encoder, for which transformers would download code to run on a GPU.

    A user who has set the variable is obeyed.
    """
    if _HUB_KERNELS in os.environ:
        yield
        return
    os.environ[_HUB_KERNELS] = "NO"
    try:
        yield
    finally:
        os.environ.pop(_HUB_KERNELS, None)


def use_device(device: Device) -> int:
    """Make it the device of every model loaded from now on. Returns spaCy's id: -1 is the CPU."""
    from thinc.api import require_cpu, require_gpu

    if device not in get_args(Device):
        raise OposumError(f"The device is auto, cpu or gpu, not {device!r}.")
    missing = missing_for_gpu()
    if device == "gpu" and missing:
        raise OposumError(
            f"A GPU was asked for, but this machine lacks {' and '.join(missing)}. "
            "With --device auto, the CPU is used."
        )
    if device == "cpu" or missing:
        require_cpu()
        return -1
    require_gpu(0)
    return 0
