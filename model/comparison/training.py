"""Training any system, and asking it the two questions: where are the words, and what are they?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence
from ...corpus.progress import Progress
from ...corpus.scheme import Modality
from ..baselines.bert_crf import BertCrf
from ..baselines.bert_mrc import BertMrc
from ..baselines.bilstm_crf import BiLstmCrf
from ..baselines.e2e_bilstm import E2eBiLstm
from ..baselines.melbert_tagger import MelBertTagger
from ..baselines.mrbert import MrBert, described_tokens
from ..baselines.pf_bert import PfBert
from ..baselines.sr_bilstm import SrBiLstm
from ..baselines.tagging import Tagger
from ..detector import settings as detector_settings
from ..detector.finding import find_words
from ..detector.passages import ANSWERS, MODALITIES, Cutter, Sentence, Span
from ..detector.radicals import Radicals
from ..detector.training import WINDOW, passages_of, untrained_detector
from ..finetuning.checkpoints import Checkpoint
from ..finetuning.fitting import E, Trainable, fit, read_logits, reading_batches, seeded
from ..finetuning.schedule import Schedule
from ..metrics.scoring import Labelled
from ..quick import quick_head
from ..quick.untrained import Floats
from ..realization import settings as realization
from ..realization.ensemble import encode_once
from ..realization.examples import Example, examples_of
from ..realization.networks import NETWORKS, WordNetwork
from ..trained import vector_cache
from .settings import Data, System
from .workbench import Workbench

Senses = tuple[Modality | None, Modality | None]
"""The original and the target modality, as far as the system gives them."""
Find = Callable[[Sequence[Sentence]], list[list[Span]]]
Judge = Callable[[Sequence[Occurrence]], list[Senses]]

_TAGGERS: dict[str, Callable[[Workbench], Tagger]] = {
    "e2e-bilstm": lambda bench: E2eBiLstm(bench.vectors),
    "bilstm-crf": lambda bench: BiLstmCrf(bench.vectors),
    "bert-crf": lambda bench: BertCrf(bench.backbone()),
    "bert-mrc": lambda bench: BertMrc(bench.backbone()),
    "melbert": lambda bench: MelBertTagger(bench.backbone()),
}


def _word_network(name: str, bench: Workbench) -> WordNetwork:
    settings = realization.Settings(bench.settings.encoder, realization.Architecture(name))
    return NETWORKS[settings.architecture](bench.backbone(), len(MODALITIES), settings, questions=2)


_CLASSIFIERS: dict[str, Callable[[Workbench], Trainable[Example]]] = {
    "sr-bilstm": lambda bench: SrBiLstm(bench.vectors),
    "pf-bert": lambda bench: PfBert(bench.backbone()),
    "mrbert": lambda bench: MrBert(bench.backbone()),
    **{name: partial(_word_network, name) for name in ("melbert", "er", "r-spv")},
}


@dataclass
class Training:
    """One run of one system."""

    bench: Workbench
    data: Data
    schedule: Schedule
    checkpoints: Path
    """A folder of this run's own."""
    progress: Progress

    def of(self, system: System) -> tuple[Find | None, Judge | None]:
        """Train it. What it does not do is None."""
        if system.name.startswith("detector"):
            return self._detector(system.name.partition("-")[2] or "pos")
        if system.name == "quick":
            return None, self._quick()
        find = judge = None
        # Before any seed is set, since loading may draw random numbers.
        _ = self.bench.pretrained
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
            windows = [
                (n, at) for n, s in enumerate(sentences) for at in cutter.starts(len(s.text))
            ]
            examples = [network.example(cutter.passage(sentences[n], at)) for n, at in windows]
            found: list[list[Span]] = [[] for _ in sentences]
            for batch in reading_batches(network, examples, hardware, self.progress, "Finding"):
                with torch.no_grad(), hardware.autocast():
                    marked = network.spans([examples[index] for index in batch])
                for index, tokens in zip(batch, marked, strict=True):
                    (number, at), spans = (
                        windows[index],
                        map(examples[index].passage.span_of, tokens),
                    )
                    # Windows overlap, and a word counts in only one of them, as for the detector.
                    length = len(sentences[number].text)
                    found[number] += [s for s in spans if cutter.start_for(length, s) == at]
            return list(map(sorted, found))

        def judge(uses: Sequence[Occurrence]) -> list[Senses]:
            passages = cutter.around(uses)
            logits = read_logits(network, list(map(network.example, passages)), hardware)
            judged: dict[int, Senses] = {}
            for passage, rows in zip(passages, logits, strict=True):
                senses = _senses(rows[-2 * len(passage.marks) :])
                judged.update(zip((mark.use for mark in passage.marks), senses, strict=True))
            return [judged[index] for index in range(len(uses))]

        return find, judge if isinstance(network, E2eBiLstm) else None

    def _classifier(self, network: Trainable[Example]) -> Judge:
        hardware, tokenizer = self.bench.hardware, self.bench.pretrained.tokenizer

        def unlabelled(uses: Sequence[Occurrence]) -> list[Example]:
            examples = examples_of(tokenizer, uses, realization.Settings.context)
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
            encode_once(network.to(hardware.device), train, hardware, self.progress, anchor=True)
            encode_once(network, dev, hardware, self.progress)
        self._fit(network, train, dev)
        return lambda uses: _senses(torch.cat(read_logits(network, unlabelled(uses), hardware)))

    def _detector(self, features: str) -> tuple[Find, Judge]:
        bench, data = self.bench, self.data
        settings = detector_settings.Settings(
            bench.settings.encoder,
            detector_settings.Features(features),
            frozen_layers=bench.pretrained.frozen_layers,
            schedule=self.schedule,
        )
        detector = untrained_detector(settings, [*data.train, *data.dev], {}, bench.backbone())
        network = detector.network
        train, dev = (passages_of(detector, s, data.lexicon) for s in (data.train, data.dev))
        self._fit(network, train, dev)

        def find(sentences: Sequence[Sentence]) -> list[list[Span]]:
            found = find_words(detector, sentences, Lexicon([]), self.progress)
            return [[(word.start, word.end) for word in words] for words in found]

        def judge(uses: Sequence[Occurrence]) -> list[Senses]:
            passages, judged = detector.cutter.around(uses), dict[int, Senses]()
            for passage in passages:
                # As a pre-annotator it is told the original modality. Here that is the question.
                passage.marks = [mark._replace(original=None) for mark in passage.marks]
            for batch in reading_batches(
                network, passages, bench.hardware, self.progress, "Judging"
            ):
                with torch.no_grad(), bench.hardware.autocast():
                    originals, answers = network.classify([passages[index] for index in batch])
                rows = torch.stack([originals, answers[:, : len(MODALITIES)]], 1).flatten(0, 1)
                places = (mark.use for index in batch for mark in passages[index].marks)
                judged.update(zip(places, _senses(rows), strict=True))
            return [judged[index] for index in range(len(uses))]

        return find, judge

    def _quick(self) -> Judge:
        cache = vector_cache(self.bench.models, self.bench.settings.encoder)

        def features(uses: Sequence[Occurrence]) -> Floats:
            return quick_head.features_of(uses, cache.vectors(uses, self.progress))

        train = features([use for use, _ in self.data.train])
        # No first guess, since that was fitted on other data, and no allowance for a rare class.
        nothing = replace(quick_head.blank_head(train), trust=np.zeros(1, dtype=np.float32))
        head = quick_head.fit(
            train, [answer for _, answer in self.data.train], nothing, allowance=0
        )

        def judge(uses: Sequence[Occurrence]) -> list[Senses]:
            targets = head.logits(features(uses))[:, : len(MODALITIES)].argmax(1)
            # It is told the original modality, so it cannot judge what is no word of the lexicon.
            return [
                (None, MODALITIES[target] if use.word else None)
                for use, target in zip(uses, targets, strict=True)
            ]

        return judge


def _senses(logits: torch.Tensor) -> list[Senses]:
    """From two rows for each word."""
    return [(MODALITIES[a], MODALITIES[b]) for a, b in logits.argmax(1).view(-1, 2).tolist()]
