"""The training loop, for any network: seeded, stopped early, calibrated, resumable."""

import math
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

import torch
from accelerate.utils import broadcast_object_list
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ..devices import enough_memory
from . import batching
from .checkpoints import Checkpoint
from .hardware import Hardware, processes
from .schedule import Schedule

_CHECKPOINT_SECONDS = 300
_WARM_UP = 0.1
# On fewer development labels than this, which epoch scores best is chance: the last is kept.
_LABELS_TO_STOP_EARLY = 30
_EPOCHS, _MOST_EPOCHS, _FEWEST_STEPS = 4, 20, 200


class LabelledInput(Protocol):
    @property
    def labels(self) -> Sequence[int]:
        """The class of each row of logits that it gives."""


E = TypeVar("E", bound=LabelledInput)
T = TypeVar("T")


class Trainable(nn.Module, Generic[E]):
    """What the loop needs. Parts named `…backbone` learn at one rate, all else at the heads' rate."""

    def length(self, example: E) -> int:
        """In tokens."""
        raise NotImplementedError

    def precompute(self, batch: Sequence[E]) -> None:
        """Called for each example before training, for what no epoch will change."""

    def forward(self, batch: Sequence[E]) -> Tensor:
        """The loss."""
        return label_loss(self.logits(batch), batch)

    def logits(self, batch: Sequence[E]) -> Tensor:
        """A row for each label of each example, in order."""
        raise NotImplementedError


def label_loss(logits: Tensor, batch: Sequence[E], reduction: str = "mean") -> Tensor:
    return cross_entropy(logits, _labels(batch).to(logits.device), reduction=reduction)


def _labels(examples: Sequence[E]) -> Tensor:
    return torch.tensor([label for example in examples for label in example.labels])


@dataclass(frozen=True)
class Epoch:
    train_loss: float
    dev_loss: float
    """Log loss after calibration: raw loss rises with confidence even while answers improve."""
    dev_accuracy: float
    temperature: float

    def to_json(self) -> dict[str, float]:
        return {
            "train_loss": self.train_loss,
            "dev_loss": self.dev_loss,
            "dev_accuracy": self.dev_accuracy,
            "temperature": self.temperature,
        }

    @classmethod
    def from_json(cls, stored: dict[str, float]) -> "Epoch":
        return cls(
            stored["train_loss"], stored["dev_loss"], stored["dev_accuracy"], stored["temperature"]
        )


@dataclass
class FitHistory:
    epochs: list[Epoch] = field(default_factory=list)
    best: int = 0
    """The epoch whose weights are kept, counted from 1."""
    step: int = 0
    loss_so_far: float = 0.0

    @property
    def temperature(self) -> float:
        return self.epochs[self.best - 1].temperature

    def scores(self) -> dict[str, Any]:
        """As a model's record keeps them. The keys never change."""
        return {"epochs": [epoch.to_json() for epoch in self.epochs], "best_epoch": self.best}

    def position(self) -> dict[str, Any]:
        """As a checkpoint keeps it. The keys never change."""
        return {
            "epochs": [epoch.to_json() for epoch in self.epochs],
            "best": self.best,
            "step": self.step,
            "loss_so_far": self.loss_so_far,
        }

    @classmethod
    def at(cls, position: dict[str, Any]) -> "FitHistory":
        epochs = list(map(Epoch.from_json, position["epochs"]))
        return cls(epochs, position["best"], position["step"], position["loss_so_far"])


@contextmanager
def seeded(*keys: object) -> Iterator[None]:
    """Seed torch from `keys`, and leave the caller's own random state as it was."""
    gpus = [torch.cuda.current_device()] if torch.cuda.is_initialized() else []
    with torch.random.fork_rng(gpus):
        torch.manual_seed(random.Random(repr(keys)).getrandbits(63))
        yield


def read_each(
    network: Trainable[E],
    examples: Sequence[E],
    hardware: Hardware,
    read: Callable[[list[E]], Iterable[T]],
    progress: Progress = silent,
    task: str = "Predicting",
) -> list[T]:
    """What `read` makes of each example. It is given them in batches of like length."""
    network.eval()
    found: dict[int, T] = {}
    lengths = list(map(network.length, examples))
    for batch in batching.for_reading(lengths, hardware.batch_tokens, hardware.batch_size):
        progress(task, len(found), len(examples))
        with torch.no_grad(), hardware.autocast():
            found.update(zip(batch, read([examples[index] for index in batch]), strict=True))
    return [found[index] for index in range(len(examples))]


def read_logits(
    network: Trainable[E], examples: Sequence[E], hardware: Hardware, progress: Progress = silent
) -> list[Tensor]:
    """Each example's rows, on the CPU."""

    def rows(batch: list[E]) -> Iterable[Tensor]:
        logits: Tensor = network.logits(batch).float().cpu()
        return list(logits.split([len(example.labels) for example in batch]))

    return read_each(network, examples, hardware, rows, progress)


def precompute(
    network: Trainable[E],
    examples: Sequence[E],
    hardware: Hardware,
    progress: Progress,
    task: str = "Encoding",
) -> None:
    def read(batch: list[E]) -> list[E]:
        network.precompute(batch)
        return batch

    read_each(network, examples, hardware, read, progress, task)


def most_epochs(schedule: Schedule, steps: int) -> int:
    """With so many steps in each."""
    return schedule.epochs or min(max(_EPOCHS, math.ceil(_FEWEST_STEPS / steps)), _MOST_EPOCHS)


def fit(
    network: Trainable[E],
    train: Sequence[E],
    dev: Sequence[E],
    schedule: Schedule,
    checkpoint: Checkpoint | None = None,
    progress: Progress = silent,
) -> FitHistory:
    """Train, and leave the network with the weights of the epoch that did best on `dev`."""
    with enough_memory(
        "Close other programs, or train with a smaller --batch-size or more --frozen-layers. "
        "The current model is unchanged."
    ):
        return _Fitting(network, train, dev, schedule, checkpoint, progress).finish()


@dataclass
class _Fitting(Generic[E]):
    network: Trainable[E]
    train: Sequence[E]
    dev: Sequence[E]
    schedule: Schedule
    checkpoint: Checkpoint | None
    progress: Progress

    def __post_init__(self) -> None:
        network, schedule = self.network, self.schedule
        self.accelerator = processes()
        self.hardware = Hardware.for_run(schedule)
        self.wrapped = self.accelerator.prepare(network.to(self.hardware.device))
        self.weights = {name: p for name, p in network.named_parameters() if p.requires_grad}
        self.optimiser = self._optimiser()
        self.steps = math.ceil(
            len(self.train) / schedule.batch_size / self.accelerator.num_processes
        )
        self.most_epochs = most_epochs(schedule, self.steps)
        self.run, self.best_weights = FitHistory(), dict[str, Tensor]()
        self.saved_at = time.monotonic()

    def finish(self) -> FitHistory:
        self._resume()
        task = f"Resuming from step {self.run.step}" if self.run.step else "Encoding"
        precompute(self.network, [*self.train, *self.dev], self.hardware, self.progress, task)
        run = self.run
        while len(run.epochs) < min(self.most_epochs, run.best + self.schedule.patience):
            self._train_epoch()
            self._judge_epoch()
            self._save()
        self.network.load_state_dict(self.best_weights, strict=False)
        self.network.zero_grad()
        self.network.eval()
        return run

    def _optimiser(self) -> Any:
        groups: dict[bool, list[Tensor]] = {True: [], False: []}
        for name, weight in self.weights.items():
            groups[name.partition(".")[0].endswith("backbone")].append(weight)
        return torch.optim.Adam(
            [
                {"params": groups[True], "peak": self.schedule.learning_rate},
                {"params": groups[False], "peak": self.schedule.head_learning_rate},
            ],
            fused=None if self.schedule.plain else True,
        )

    def _train_epoch(self) -> None:
        schedule, epoch = self.schedule, len(self.run.epochs)
        lengths = list(map(self.network.length, self.train))
        rng = random.Random(f"{schedule.seed} {epoch}")
        batches = batching.for_training(lengths, schedule.batch_size, not schedule.plain, rng)
        rank, in_all = self.accelerator.process_index, self.accelerator.num_processes
        self.wrapped.train()
        for step in range(self.run.step - epoch * self.steps, self.steps):
            self.progress(f"Epoch {epoch + 1} of at most {self.most_epochs}", step, self.steps)
            # Every process must take every step, so the last may repeat a batch.
            batch = batches[(step * in_all + rank) % len(batches)]
            self._step([self.train[index] for index in batch])
            if time.monotonic() - self.saved_at > _CHECKPOINT_SECONDS:
                self._save()

    def _step(self, batch: Sequence[E]) -> None:
        for group in self.optimiser.param_groups:
            group["lr"] = group["peak"] * self._share_of_peak_rate()
        # Seeded by the step, so that a resumed run needs no stored random state to be the same.
        keys = (self.schedule.seed, self.run.step, self.accelerator.process_index)
        with seeded(*keys), self.hardware.autocast():
            loss = self.wrapped(batch)
        if not math.isfinite(value := loss.item()):
            raise SynesthError("Training diverged. Train again with a lower --learning-rate.")
        self.accelerator.backward(loss)
        if not self.schedule.plain:
            self.accelerator.clip_grad_norm_(self.weights.values(), 1.0)
        self.optimiser.step()
        # Kept allocated: faulting their pages in again is a fifth of a step on a CPU.
        self.optimiser.zero_grad(set_to_none=self.schedule.plain)
        self.run.step += 1
        self.run.loss_so_far += value

    def _share_of_peak_rate(self) -> float:
        done = (self.run.step + 0.5) / (self.steps * self.most_epochs)
        return 1.0 if self.schedule.plain else min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))

    def _judge_epoch(self) -> None:
        run = self.run
        logits = torch.cat(read_logits(self.network, self.dev, self.hardware))
        labels = _labels(self.dev)
        temperature, loss = fit_temperature(logits, labels)
        accuracy = float((logits.argmax(1) == labels).float().mean())
        # The main process's figures, so that all stop at the same epoch.
        run.epochs += broadcast_object_list(
            [Epoch(run.loss_so_far / self.steps, loss, accuracy, temperature)]
        )
        run.loss_so_far = 0.0
        is_best = run.epochs[-1].dev_loss <= min(epoch.dev_loss for epoch in run.epochs)
        if is_best or len(labels) < _LABELS_TO_STOP_EARLY:
            run.best = len(run.epochs)
            self.best_weights = {
                n: w.detach().to("cpu", copy=True) for n, w in self.weights.items()
            }

    def _save(self) -> None:
        if self.checkpoint and self.accelerator.is_main_process:
            groups = {"weights": dict(self.weights), "best": self.best_weights}
            state = self.optimiser.state_dict()["state"]
            groups |= {str(index): moments for index, moments in state.items()}
            self.checkpoint.write(groups, self.run.position())
        self.saved_at = time.monotonic()

    def _resume(self) -> None:
        if not (stored := self.checkpoint and self.checkpoint.read()):
            return
        groups, position = stored
        self.run = FitHistory.at(position)
        self.network.load_state_dict(groups.pop("weights"), strict=False)
        self.best_weights = groups.pop("best", {})
        state = {int(index): moments for index, moments in groups.items()}
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})


def fit_temperature(logits: Tensor, labels: Tensor) -> tuple[float, float]:
    """The temperature that calibrates them (Guo et al. 2017), and the mean log loss that it gives."""
    candidates = torch.linspace(-1.5, 2.5, 161).exp()
    losses = torch.stack([cross_entropy(logits / t, labels, reduction="sum") for t in candidates])
    # A log-normal prior about 1: a few items that are all right must not drive it to nothing.
    best = (losses + 2 * candidates.log() ** 2).argmin()
    return float(candidates[best]), float(losses[best]) / len(labels)
