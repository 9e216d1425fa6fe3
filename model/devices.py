"""The device that models run on, and what to say when it fails. Torch is loaded only on use."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from ..files.errors import SynesthError

OUT_OF_MEMORY = "Close other programs, or add --device cpu."

# Only CUDA's allocator has an exception of its own. The rest raise a RuntimeError with these words.
_LACK_OF_MEMORY = (
    "out of memory",
    "DefaultCPUAllocator",
    "CUBLAS_STATUS_ALLOC_FAILED",
    "Invalid buffer size",
)


class _Fault(NamedTuple):
    reason: str
    is_full: bool


def choose_device() -> Any:
    """The one that was asked for, or else the GPU if it works, or else the CPU."""
    return _device_for(os.environ.get("SYNESTH_DEVICE", "").strip().casefold() or "auto")


@cache
def _device_for(name: str) -> Any:
    import torch

    if name == "auto":
        return torch.device(_working_gpu() or "cpu")
    if fault := _fault_of(name):
        advice = OUT_OF_MEMORY if fault.is_full else "Give auto, cpu, cuda, cuda:1 or mps."
        raise SynesthError(f"Cannot use the device {name!r}: {fault.reason} {advice}")
    device = torch.device(name)
    if device.type == "cuda" and device.index is not None:
        # Torch's check for bf16, its autocast and our seeding all go by the current card.
        torch.cuda.set_device(device)
    return device


def _working_gpu() -> str | None:
    import torch

    if (gpu := torch.accelerator.current_accelerator(check_available=True)) is None:
        return None
    if (fault := _fault_of(gpu.type)) is None:
        return str(gpu.type)
    logging.getLogger(__name__).warning(
        "The GPU's memory is full, so the CPU is used. Close the programs that use the GPU, or "
        "choose another card, as with --device cuda:1."
        if fault.is_full
        else f"The installed PyTorch cannot use this computer's GPU, so the CPU is used: "
        f"{fault.reason} For an older card, install a build of PyTorch that supports it."
    )
    return None


def _fault_of(name: str) -> _Fault | None:
    """A card too old for this build is listed as available, and fails only once it is given work."""
    import torch

    try:
        square = torch.ones(2, 2, device=name)
        (square @ square).sum().item()
    except (RuntimeError, AssertionError, ImportError) as error:
        if _is_lack_of_memory(error):
            return _Fault("its memory is full.", is_full=True)
        return _Fault(str(error).splitlines()[0].partition(". ")[0].rstrip(".") + ".", False)
    return None


def has_bf16(device: str) -> bool:
    """For `cuda`, the card is the one that was chosen."""
    import torch

    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    capabilities = torch.cpu.get_capabilities()
    return device == "cpu" and any(map(capabilities.get, ("avx512_bf16", "amx_bf16")))


@contextmanager
def enough_memory(advice: str = OUT_OF_MEMORY) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if not _is_lack_of_memory(error):
            raise
        raise SynesthError(f"The computer ran out of memory. {advice}") from None


def _is_lack_of_memory(error: Exception) -> bool:
    import torch

    said = any(words in str(error) for words in _LACK_OF_MEMORY)
    return said or isinstance(error, MemoryError | torch.OutOfMemoryError)
