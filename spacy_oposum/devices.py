"""Chooses where models run, before any is built or loaded."""

from typing import TYPE_CHECKING, Literal, get_args

from .errors import OposumError

if TYPE_CHECKING:
    import torch

Device = Literal["auto", "cpu", "gpu"]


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
        major = (torch.version.cuda or "").partition(".")[0]
        advice = f"pip install cupy-cuda{major}x" if major else "the one for PyTorch's CUDA"
        missing.append(f"CuPy ({advice})")
    elif not compat.has_cupy_gpu:
        missing.append("a GPU that CuPy can see")
    return missing


def has_bfloat16(device: "torch.device") -> bool:
    """In hardware: where it is emulated, it is several times slower than float32."""
    import torch

    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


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
