"""One run of one system: what it said of each test item, kept so that no run is made twice."""

import json
import random
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ....corpus.occurrences import Occurrence, characters, text_hash
from ....files.json_values import parse_json
from ....files.progress import Progress
from ....files.writing import write_text
from ...devices import enough_memory
from ...metrics.scoring import Labelled
from ...metrics.spans import Match, match_spans
from ...quick.encoder import FrozenEncoder
from ...sentences import Sentence
from .results import Run, RunOutcome, Said
from .settings import Data
from .training import Find, Judge, SystemTraining, Workbench

# Raise it when a system changes, so that no kept outcome is taken for the new one's.
_REVISION = 1


@dataclass
class Runner:
    bench: Workbench
    data: Data
    folder: Path

    def kept(self, run: Run, finder: Run | None) -> RunOutcome | None:
        """None if it has not been made, or cannot be read."""
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            return RunOutcome.from_json(parse_json(self._path(run, finder).read_bytes()))
        return None

    def make(self, run: Run, finder: Run | None, progress: Progress) -> RunOutcome:
        """`finder` has been made, and lends its spans to a system that finds none."""
        path, processor, clock = self._path(run, finder), time.process_time(), time.monotonic()
        data = replace(self.data, train=self.training_items(run))
        schedule = self.bench.settings.schedule_for(run.system, run.seed)
        training = SystemTraining(self.bench, data, schedule, path.with_suffix(""), progress)
        with enough_memory():
            find, judge = training.of(run.system)
            lent = self.kept(finder, None) if finder else None
            matches = self._matches(find) if find else lent.matches if lent else None
            given, predicted = self._judged(judge, matches) if judge else (None, None)
        spent = round(time.process_time() - processor, 1), round(time.monotonic() - clock, 1)
        outcome = RunOutcome(matches, given, predicted, *spent)
        self.folder.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps(outcome.to_json()))
        shutil.rmtree(training.checkpoints, ignore_errors=True)
        return outcome

    def training_items(self, run: Run) -> list[Labelled]:
        """Whole sentences, at random. With one seed, a larger share holds every smaller one."""
        sentences = sorted({characters(use.text) for use, _ in self.data.train})
        random.Random(run.seed).shuffle(sentences)
        chosen = set(sentences[: max(round(run.share * len(sentences)), 1)])
        return [item for item in self.data.train if characters(item[0].text) in chosen]

    def _matches(self, find: Find) -> list[Match]:
        uses = [use for use, _ in self.data.test]
        sentences = {
            use.text: Sentence(use.text, use.tokens).segmented(self.data.lexicon.language)
            for use in uses
        }
        found = dict(zip(sentences, find(list(sentences.values())), strict=True))
        listed = {text: each.lexicon_spans(self.data.lexicon) for text, each in sentences.items()}
        return match_spans(uses, found, listed)

    def _judged(
        self, judge: Judge, matches: Sequence[Match] | None
    ) -> tuple[list[Said], list[Said] | None]:
        """On the given spans, and on the predicted ones."""
        uses = [use for use, _ in self.data.test]
        given = [Said(*senses) for senses in judge(uses)]
        if matches is None:
            return given, None
        predicted = [said if m.exact else Said() for said, m in zip(given, matches, strict=True)]
        if moved := {
            row: self._moved(uses[row], *match.span)
            for row, match in enumerate(matches)
            if match.span and not match.exact
        }:
            for row, senses in zip(moved, judge(list(moved.values())), strict=True):
                predicted[row] = Said(*senses)
        return given, predicted

    def _moved(self, use: Occurrence, start: int, end: int) -> Occurrence:
        """Its word is empty if the lexicon has none with that spelling."""
        entry = self.data.lexicon.find(use.text[start:end])
        word, original = (entry.word, entry.modality) if entry else ("", use.original)
        return replace(use, start=start, end=end, word=word, original=original)

    def _path(self, run: Run, finder: Run | None) -> Path:
        settings, system = self.bench.settings, run.system
        key = (
            (system.name, run.share, settings.schedule_for(system, run.seed).to_json()),
            self.bench.pretrained.frozen_layers if system.passes else self._vectors_hash,
            finder and self._path(finder, None).name,
        )
        return self.folder / f"{system.name}-{text_hash(json.dumps([self._shared_hash, key]))}.json"

    @cached_property
    def _shared_hash(self) -> str:
        data, hardware = self.data, self.bench.hardware
        splits = [
            [(o.text, o.start, o.end, o.tokens, o.original, answer) for o, answer in items]
            for items in (data.train, data.dev, data.test)
        ]
        encoder = FrozenEncoder(self.bench.settings.encoder).identity
        machine = hardware.device.type, hardware.precision
        return text_hash(
            json.dumps([_REVISION, splits, data.lexicon.content_hash, encoder, machine])
        )

    @cached_property
    def _vectors_hash(self) -> str:
        return text_hash(json.dumps(self.bench.settings.vectors))
