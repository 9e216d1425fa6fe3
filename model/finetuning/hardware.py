"""The device, precision and processes that a network is trained and run in."""

import atexit
import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, TypeVar

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from accelerate.utils import broadcast_object_list

from ..devices import choose_device, has_bf16
from .schedule import Precision, Schedule

T = TypeVar("T")


@dataclass(frozen=True)
class Hardware:
    device: Any
    precision: Precision
    batch_size: int | None = None
    """The most examples to read at once, where memory is short."""

    @classmethod
    def choose(
        cls, precision: Precision | None = None, batch_size: int | None = None
    ) -> "Hardware":
        launched = processes()
        device = launched.device if launched.num_processes > 1 else choose_device()
        best = Precision.BF16 if has_bf16(device.type) else Precision.FP32
        return cls(device, precision or best, batch_size)

    @classmethod
    def for_run(cls, schedule: Schedule) -> "Hardware":
        """A batch size below the default says that memory is short, and so holds for reading too."""
        is_short = schedule.batch_size < Schedule.batch_size
        return cls.choose(schedule.precision, schedule.batch_size if is_short else None)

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


def processes() -> Any:
    """Accelerate's view of the processes of `accelerate launch`, which is all that it is used for.

    Its mixed precision is off whatever its config says: `Hardware.autocast` sets the precision,
    and fp16 would scale gradients that nothing here scales back.
    """
    # A batch may use no POS, say, and then some weights have no gradient.
    sharing = DistributedDataParallelKwargs(find_unused_parameters=True)
    return Accelerator(
        cpu="RANK" in os.environ and choose_device().type == "cpu",
        mixed_precision="no",
        device_placement=False,
        kwargs_handlers=[sharing],
    )


def once(work: Callable[[], T]) -> T:
    """Under `accelerate launch` the main process alone does the work, and all get its result."""
    result: T = broadcast_object_list([work() if processes().is_main_process else None])[0]
    atexit.register(_leave_group)
    return result


def _leave_group() -> None:
    """A thread of the group that outlives Python's shutdown aborts the process."""
    if torch.distributed.is_available() and torch.distributed.is_initialized():
        torch.distributed.destroy_process_group()
