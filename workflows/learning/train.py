"""Training a model of any kind."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model import registry, store
from ...model.card import new_card
from ...model.interface import Lesson
from ..arguments import lenient
from ..datasets.versions import load_version
from ..project import Project, models_folder
from .adopting import Training, offer
from .choosing_model import choose_encoder
from .decisions import labelled, lexicon_to_read, read_decisions


@lenient
def train(
    project: Project,
    path: str | Path | None = None,
    *,
    architecture: str = "detector",
    runs: int = 1,
    dataset: str | None = None,
    encoder: str | None = None,
    features: str = "pos",
    radicals: str | Path | None = None,
    paper: bool = False,
    layout: str | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    frozen_layers: int | None = None,
    precision: str | None = None,
    seed: int = 0,
    starter: bool = True,
    progress: Progress = silent,
) -> Training:
    """Train a model, by default the detector. It becomes the current model unless it is worse.

    It learns from every decision, from the records in `path`, which needs no database, or from a
    dataset version. With `paper`, whatever is not given is as in the paper. A run that is cut off
    goes on from its last checkpoint when it is called again with the same data and settings.

    With the default encoder and layout it learns from the bundled, model-labelled starter set first,
    unless `starter` is false or it is trained on a dataset version.

    `architecture` may also be `quick`, `er`, `r-spv` or `melbert`. Of the last three, `runs` are
    trained and averaged.
    """
    if path is not None and dataset is not None:
        raise SynesthError("Give a file or --dataset, not both.")
    kind = architecture.strip().casefold().replace("_", "-")
    learner, models = registry.learner(kind), models_folder(project)
    options = {
        "runs": None if runs == 1 else runs,
        "features": None if features == "pos" else features,
        "radicals": radicals,
        "paper": paper or None,
        "layout": layout,
        "epochs": epochs,
        "batch_size": batch_size,
        "learning_rate": learning_rate,
        "frozen_layers": frozen_layers,
        "precision": precision,
    }
    given = {name: value for name, value in options.items() if value is not None}
    if unused := [f"--{name.replace('_', '-')}" for name in given if name not in learner.options]:
        raise SynesthError(f"The {kind} model takes no {' or '.join(unused)}. Leave that out.")

    version = None if dataset is None else load_version(project, dataset)
    if version:
        lexicon, decided, held_out = version.lexicon, labelled(version.records), []
        items, dev = labelled(version.splits["train"]), labelled(version.splits["dev"])
    else:
        lexicon = lexicon_to_read(project, path)
        decided, dev = labelled(read_decisions(project, path)), []
        items = [(use, answer) for use, answer in decided if not use.held_out]
        held_out = [(use, answer) for use, answer in decided if use.held_out]
    learner.check_trainable(items)
    lesson = Lesson(
        kind,
        items,
        dev,
        lexicon,
        choose_encoder(encoder, lexicon.language),
        models,
        checkpoints=models / "unfinished",
        options=given | {"seed": seed},
        starter=starter and version is None,
        balanced=version is not None,
        by_word=version is not None and not version.options.by_sentence,
    )
    model = learner.train(lesson, progress)

    def keep() -> Training:
        card = new_card(
            kind,
            lexicon.language.code,
            items + dev,
            model.run,
            lesson.encoder,
            lexicon.content_hash,
        )
        unseen = [(use, answer) for use, answer in held_out if not card.has_seen(use.text)]
        card = replace(
            card,
            held_out=model.as_loaded().scores(unseen, progress),
            decisions=len(decided),
            dataset=version.name if version else None,
        )
        store.save(models, card, model.save)
        if model.checkpoints:
            shutil.rmtree(model.checkpoints, ignore_errors=True)
        return replace(offer(models, card.name, decided, progress), departures=[*model.departures])

    if "RANK" not in os.environ:
        return keep()
    from ...model.finetuning.hardware import once

    return once(keep)


@lenient
def train_quick(
    project: Project,
    path: str | Path | None = None,
    *,
    encoder: str | None = None,
    starter: bool = True,
    progress: Progress = silent,
) -> Training:
    """Fit a light head on the frozen encoder. It becomes the current model unless it is worse.

    It learns from every decision, or from the records in `path`, which needs no database. With
    `starter`, and the default encoder, it begins from the bundled, model-labelled head start.
    """
    return train(
        project, path, architecture="quick", encoder=encoder, starter=starter, progress=progress
    )
