"""The device and precision to run in, and what to say when its memory runs out."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

import torch
from accelerate import Accelerator
from accelerate.utils import broadcast_object_list

from ...corpus.errors import SynesthError
from ..masked import has_bf16
from .schedule import Precision

T = TypeVar("T")


@dataclass(frozen=True)
class Hardware:
    device: Any
    precision: Precision
    int8: bool
    """Whether prediction may use eight-bit products. A precision that was asked for rules it out."""

    @classmethod
    def choose(cls, precision: Precision | None = None) -> "Hardware":
        device = Accelerator().device
        if precision:
            return cls(device, precision, int8=False)
        int8 = device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_vnni"))
        return cls(device, Precision.BF16 if has_bf16(device.type) else Precision.FP32, int8)

    @property
    def is_cpu(self) -> bool:
        return bool(self.device.type == "cpu")

    @property
    def batch_tokens(self) -> int:
        """For a pass with no gradients. A CPU is fastest while the batch stays in its cache."""
        return 512 if self.is_cpu else 16_384

    def autocast(self) -> AbstractContextManager[Any]:
        # Not accelerate's own, which fixes one precision for the whole life of a process.
        context: AbstractContextManager[Any] = torch.autocast(
            self.device.type, torch.bfloat16, enabled=self.precision is Precision.BF16
        )
        return context


def once(work: Callable[[], T]) -> T:
    """Under `accelerate launch` the main process alone does the work, and all get its result."""
    result: T = broadcast_object_list([work() if Accelerator().is_main_process else None])[0]
    return result


@contextmanager
def enough_memory(advice: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # Only CUDA has an exception of its own; the CPU and MPS allocators raise RuntimeError.
        said = any(words in str(error) for words in ("out of memory", "DefaultCPUAllocator"))
        if not (said or isinstance(error, MemoryError | torch.OutOfMemoryError)):
            raise
        raise SynesthError(f"The computer ran out of memory. {advice}") from None


OUT_OF_MEMORY = "Close other programs, or set CUDA_VISIBLE_DEVICES=-1 to use the CPU."
