"""Training any system, and asking it the two questions: where are the words, and what are they?"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

import torch
from torch import Tensor

from ....corpus.occurrences import Occurrence
from ....files.progress import Progress
from ... import registry
from ...detector.passages import ANSWERS, MODALITIES, Cutter, by_sentence, by_use
from ...detector.radicals import Radicals
from ...detector.training import WINDOW
from ...finetuning.backbone import Backbone, FrozenOutputs
from ...finetuning.checkpoints import Checkpoint
from ...finetuning.fitting import E, Trainable, fit, read_each, read_logits, seeded
from ...finetuning.hardware import Hardware
from ...finetuning.schedule import Schedule
from ...interface import Lesson, Senses
from ...metrics.scoring import Labelled
from ...sentences import Sentence, Span
from ..baselines.classifying import MrBert, PfBert, SrBiLstm, described_tokens
from ..baselines.recurrent import BiLstm, vectors_from_encoder, vectors_from_word2vec
from ..baselines.tagging import BertMrc, CrfTagger, E2eBiLstm, MelBertTagger, Tagger
from ..realization import settings as realization
from ..realization.ensemble import encode_once, pretrained_backbone
from ..realization.examples import Example, examples_of
from ..realization.networks import NETWORKS, WordNetwork
from .settings import EXTRACTION, ComparisonSettings, Data, System

Find = Callable[[Sequence[Sentence]], list[list[Span]]]
Judge = Callable[[Sequence[Occurrence]], list[Senses]]


@dataclass
class Workbench:
    """What the runs of one comparison share: the encoder, and the work of its frozen layers."""

    settings: ComparisonSettings
    models: Path
    """Where the quick model's vectors are cached."""
    _outputs: FrozenOutputs = field(default_factory=FrozenOutputs)

    @cached_property
    def hardware(self) -> Hardware:
        return Hardware.for_run(self.settings.schedule)

    @cached_property
    def pretrained(self) -> Backbone:
        """Never trained itself."""
        settings = self.settings
        return pretrained_backbone(
            realization.EnsembleSettings(settings.encoder, frozen_layers=settings.frozen_layers)
        )

    @cached_property
    def vectors(self) -> Tensor:
        if self.settings.vectors:
            return vectors_from_word2vec(self.pretrained, self.settings.vectors)
        return vectors_from_encoder(self.pretrained)

    def backbone(self) -> Backbone:
        """As pretrained, for one network to train."""
        if self._outputs.is_full:
            self._outputs = FrozenOutputs()
        backbone = self.pretrained.twin()
        backbone.shared = self._outputs
        return backbone


_TAGGERS: dict[str, Callable[[Workbench], Tagger]] = {
    "e2e-bilstm": lambda bench: E2eBiLstm(bench.vectors),
    "bilstm-crf": lambda bench: CrfTagger(BiLstm(bench.vectors)),
    "bert-crf": lambda bench: CrfTagger(bench.backbone()),
    "bert-mrc": lambda bench: BertMrc(bench.backbone()),
    "melbert": lambda bench: MelBertTagger(bench.backbone()),
}


def _word_network(name: str, bench: Workbench) -> WordNetwork:
    settings = realization.EnsembleSettings(bench.settings.encoder, realization.Architecture(name))
    return NETWORKS[settings.architecture](bench.backbone(), len(MODALITIES), settings, questions=2)


_CLASSIFIERS: dict[str, Callable[[Workbench], Trainable[Example]]] = {
    "sr-bilstm": lambda bench: SrBiLstm(bench.vectors),
    "pf-bert": lambda bench: PfBert(bench.backbone()),
    "mrbert": lambda bench: MrBert(bench.backbone()),
    **{name: partial(_word_network, name) for name in ("melbert", "er", "r-spv")},
}


@dataclass
class SystemTraining:
    """One run of one system."""

    bench: Workbench
    data: Data
    schedule: Schedule
    checkpoints: Path
    """A folder of this run's own."""
    progress: Progress

    def of(self, system: System) -> tuple[Find | None, Judge | None]:
        """Train it. What it does not do is None."""
        if system.kind:
            return self._registered(system, system.kind)
        find = judge = None
        if make_tagger := _TAGGERS.get(system.name):
            with seeded(self.schedule.seed):
                find, judge = self._tagger(make_tagger(self.bench))
        if make_classifier := _CLASSIFIERS.get(system.name):
            with seeded(self.schedule.seed):
                judge = self._classifier(make_classifier(self.bench))
        return find, judge

    def _fit(self, network: Trainable[E], train: Sequence[E], dev: Sequence[E]) -> None:
        checkpoint = Checkpoint(self.checkpoints / type(network).__name__, "state")
        fit(network, train, dev, self.schedule, checkpoint, self.progress)

    def _tagger(self, network: Tagger) -> tuple[Find, Judge | None]:
        hardware, encoder = self.bench.hardware, self.bench.pretrained
        cutter = Cutter(encoder.tokenizer, Radicals({}), [], min(WINDOW, encoder.positions - 6))
        train, dev = (
            cutter.around([o for o, _ in items], [a for _, a in items], self.data.lexicon)
            for items in (self.data.train, self.data.dev)
        )
        self._fit(network, list(map(network.example, train)), list(map(network.example, dev)))

        def find(sentences: Sequence[Sentence]) -> list[list[Span]]:
            passages = cutter.windows(sentences)
            examples = list(map(network.example, passages))
            marked = read_each(network, examples, hardware, network.spans, self.progress, "Finding")
            found = [
                [s for s in map(passage.span_of, tokens) if cutter.is_judged_in(passage, s)]
                for passage, tokens in zip(passages, marked, strict=True)
            ]
            return list(map(sorted, by_sentence(passages, found)))

        def judge(uses: Sequence[Occurrence]) -> list[Senses]:
            passages = cutter.around(uses)
            logits = read_logits(network, list(map(network.example, passages)), hardware)
            rows = zip(passages, logits, strict=True)
            return by_use(passages, (_senses(its[-2 * len(p.marks) :]) for p, its in rows))

        return find, judge if isinstance(network, E2eBiLstm) else None

    def _classifier(self, network: Trainable[Example]) -> Judge:
        hardware, tokenizer = self.bench.hardware, self.bench.pretrained.tokenizer

        def unlabelled(uses: Sequence[Occurrence]) -> list[Example]:
            examples = examples_of(tokenizer, uses, realization.EnsembleSettings.context)
            for use, example in zip(uses, examples, strict=True):
                example.further = [0]
                if isinstance(network, MrBert):
                    example.described = described_tokens(tokenizer, use, example.realized)
            return examples

        def labelled(items: Sequence[Labelled]) -> list[Example]:
            return [
                replace(example, label=MODALITIES.index(o.original), further=[ANSWERS.index(a)])
                for example, (o, a) in zip(unlabelled([o for o, _ in items]), items, strict=True)
            ]

        train, dev = labelled(self.data.train), labelled(self.data.dev)
        if isinstance(network, WordNetwork):
            encode_once(network, train, dev, hardware, self.progress)
        self._fit(network, train, dev)
        return lambda uses: _senses(torch.cat(read_logits(network, unlabelled(uses), hardware)))

    def _registered(self, system: System, kind: str) -> tuple[Find | None, Judge]:
        bench, data = self.bench, self.data
        options = asdict(self.schedule) | {"frozen_layers": bench.pretrained.frozen_layers}
        lesson = Lesson(
            kind,
            data.train,
            data.dev,
            data.lexicon,
            bench.settings.encoder,
            bench.models,
            self.checkpoints,
            options | ({"features": system.features} if system.features else {}),
            balanced=True,
            backbone=bench.backbone,
        )
        model = registry.learner(kind).train(lesson, self.progress)

        def find(sentences: Sequence[Sentence]) -> list[list[Span]]:
            found = model.find_words(sentences, data.lexicon.with_entries([]), self.progress)
            return [[(word.start, word.end) for word in words] for words in found]

        judge = partial(model.modalities, progress=self.progress)
        return find if EXTRACTION in system.tasks else None, judge


def _senses(logits: torch.Tensor) -> list[Senses]:
    """From two rows for each word."""
    return [(MODALITIES[a], MODALITIES[b]) for a, b in logits.argmax(1).view(-1, 2).tolist()]
