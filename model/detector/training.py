"""Training a detector on decided occurrences."""

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from ...corpus.errors import SynesthError
from ...corpus.lexicon import Lexicon, default_lexicon
from ...corpus.occurrences import characters, text_hash
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Usage, usage_of
from .. import starter
from ..devices import enough_memory
from ..finetuning.backbone import Backbone
from ..finetuning.checkpoints import Checkpoint
from ..finetuning.fitting import fit, seeded
from ..finetuning.hardware import Hardware, processes
from ..finetuning.schedule import Schedule
from ..metrics.scoring import Labelled
from .layouts import NETWORKS
from .passages import ANSWERS, Cutter, Passage, tag_names
from .radicals import Radicals
from .running import Detector
from .settings import Layout, Settings

MIN_EXAMPLES = 40
DEV_SHARE = 0.1
# In characters. What a word describes is nearly always within sixteen.
WINDOW, _PAPER_WINDOW = 48, 96
_PRIMING = Schedule(epochs=1)


@dataclass(frozen=True)
class Trained:
    detector: Detector
    run: dict[str, Any]
    """Settings, hardware and each epoch's scores, for the record."""
    checkpoint: Checkpoint | None
    """To be removed once the detector is safely stored."""


def check_trainable(items: Sequence[Labelled]) -> None:
    sentences = {characters(occurrence.text) for occurrence, _ in items}
    if len(items) < MIN_EXAMPLES or len(sentences) < 10:
        raise SynesthError(
            f"The detector needs {MIN_EXAMPLES} decided occurrences in 10 sentences to train on; there "
            f"are {len(items)} in {len(sentences)}. Push and pull another round, or use `train --quick`."
        )
    kinds = set(map(_is_synesthetic, items))
    if len(kinds) < 2:
        raise SynesthError(
            f"{'All' if True in kinds else 'None'} of the {len(items):,} occurrences to train on "
            "are synesthetic, and the detector must see both kinds. Push and pull another round."
        )


def split_off_dev(
    items: Sequence[Labelled], seed: int, share: float = DEV_SHARE
) -> tuple[list[Labelled], list[Labelled]]:
    """By sentence, with the same share of the sentences that hold a synesthetic use."""
    rare = {characters(item[0].text) for item in items if _is_synesthetic(item)}
    common = {characters(occurrence.text) for occurrence, _ in items} - rare
    dev: set[str] = set()
    for sentences in (rare, common):
        drawn = sorted(sentences, key=lambda sentence: text_hash(f"{seed} {sentence}"))
        dev.update(drawn[: min(math.ceil(share * len(drawn)), len(drawn) - 1)])
    return (
        [item for item in items if characters(item[0].text) not in dev],
        [item for item in items if characters(item[0].text) in dev],
    )


def untrained_detector(
    settings: Settings,
    items: Sequence[Labelled],
    radicals: Mapping[str, str],
    backbone: Backbone | None = None,
) -> Detector:
    hardware = Hardware.choose(settings.schedule.precision)
    with seeded(settings.schedule.seed), enough_memory():
        backbone = backbone or Backbone.pretrained(settings.encoder)
        # The paper's input holds the sentence four times over, and then the word.
        window, copies = (_PAPER_WINDOW, 5) if settings.layout is Layout.PAPER else (WINDOW, 1)
        room = (backbone.positions - 6) // copies
        tags = tag_names([occurrence for occurrence, _ in items])
        cutter = Cutter(backbone.tokenizer, Radicals(radicals), tags, min(window, room))
        network = NETWORKS[settings.layout](backbone, settings.features, cutter)
    backbone.freeze_for(hardware, settings.frozen_layers)
    given = set(ANSWERS) if settings.starter else {answer for _, answer in items}
    network.modalities.seen = torch.tensor([answer in given for answer in ANSWERS])
    return Detector(network, cutter, settings.layout, hardware)


def train_detector(
    train: Sequence[Labelled],
    dev: Sequence[Labelled],
    settings: Settings,
    lexicon: Lexicon,
    radicals: Mapping[str, str],
    checkpoints: Path | None = None,
    progress: Progress = silent,
) -> Trained:
    started = time.monotonic()
    progress("Loading the encoder", 0, 0)
    detector = untrained_detector(settings, [*train, *dev], radicals)
    network, hardware = detector.network, detector.hardware
    splits = [passages_of(detector, items, lexicon) for items in (train, dev)]
    record = {
        "settings": settings.to_json() | {"frozen_layers": network.backbone.frozen_layers},
        "starter": settings.starter,
        "radical_table": len(radicals),
        "device": hardware.device.type,
        "precision": hardware.precision,
        "processes": processes().num_processes,
    }
    checkpoint = first = None
    if checkpoints:
        checkpoint = Checkpoint(checkpoints, text_hash(repr((record, splits))))
        # A folder each, since writing a checkpoint clears its folder.
        name = text_hash(repr((record, detector.cutter.tags, sorted(radicals.items()))))
        first = Checkpoint(checkpoints.with_suffix(".starter"), name) if settings.starter else None
    if settings.starter:
        prime(detector, settings.schedule, first, progress)
    run = fit(network, splits[0], splits[1], settings.schedule, checkpoint, progress)
    detector.temperature = run.temperature
    record |= {
        "dev_items": len(dev),
        **run.scores(),
        "loss_weights": network.loss_weights.logits.softmax(0).tolist(),
        "seconds": round(time.monotonic() - started),
    }
    if first and processes().is_main_process:
        first.remove()
    return Trained(detector, record, checkpoint)


def prime(
    detector: Detector, schedule: Schedule, checkpoint: Checkpoint | None, progress: Progress
) -> None:
    """Teach it the starter set, so that a project's few labels need only correct it."""
    held_out = [item for item in starter.items() if item[0].held_out]
    splits = (starter.to_learn(), held_out[::4])
    train, dev = (passages_of(detector, items, default_lexicon()) for items in splits)
    own = replace(
        _PRIMING, batch_size=schedule.batch_size, seed=schedule.seed, precision=schedule.precision
    )
    fit(
        detector.network,
        train,
        dev,
        own,
        checkpoint,
        lambda task, *at: progress(f"Starter set: {task}", *at),
    )


def passages_of(detector: Detector, items: Sequence[Labelled], lexicon: Lexicon) -> list[Passage]:
    # Sorted, so that the order of a file's lines does not change the model.
    items = sorted(items, key=lambda item: (item[0].text, item[0].start, item[0].end))
    return detector.cutter.around([o for o, _ in items], [answer for _, answer in items], lexicon)


def _is_synesthetic(item: Labelled) -> bool:
    return usage_of(item[1], item[0].original) is Usage.SYNESTHETIC
