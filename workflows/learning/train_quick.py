"""Training the quick model."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ...corpus.progress import Progress, silent
from ...model import store
from ...model.quick import head_start, quick_head
from ...model.quick.encoder import DEFAULT_ENCODER
from ...model.trained import vector_cache
from ..shared.arguments import lenient
from ..shared.decisions import labelled, read_decisions
from ..shared.models import Training, keep, score_probabilities
from ..shared.project import Project, lexicon_of, models_folder


@lenient
def train_quick(
    project: Project,
    path: str | Path | None = None,
    *,
    encoder: str = DEFAULT_ENCODER,
    starter: bool = True,
    progress: Progress = silent,
) -> Training:
    """Fit a light head on the frozen encoder. It becomes the current model unless it is worse.

    It learns from every decision, or from the records in `path`, which needs no database. With
    `starter`, and the default encoder, it begins from the bundled, model-labelled head start.
    """
    lexicon = lexicon_of(project)
    decided = labelled(read_decisions(project, path, lexicon))
    train = [pair for pair in decided if not pair[0].held_out]
    held_out = [pair for pair in decided if pair[0].held_out]
    answers = [answer for _, answer in train]
    quick_head.check_trainable(answers)

    cache = vector_cache(models_folder(project), encoder)
    uses = [o for o, _ in train + held_out]
    features = quick_head.features_of(uses, cache.vectors(uses, progress))
    progress("Fitting", 0, 0)
    start = head_start.for_encoder(encoder) if starter else None
    head = quick_head.fit(features[: len(train)], answers, start)
    scores = score_probabilities(held_out, head.by_answer(features[len(train) :]))
    description = store.describe(
        store.QUICK, cache.encoder.name, lexicon.content_hash, train, scores
    )
    run = {"head_start": bool(start), "starter": bool(start)}
    description = replace(description, decisions=len(decided), run=run)
    return keep(project, description, partial(store.write_quick, head), decided, progress)
