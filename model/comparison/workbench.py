"""What the runs of one comparison share: the encoder, and the work of its frozen layers."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from torch import Tensor

from ...corpus.errors import SynesthError
from ..baselines import character_vectors
from ..finetuning.backbone import Backbone, FrozenOutputs
from ..finetuning.hardware import Hardware
from .settings import Settings


@dataclass
class Workbench:
    settings: Settings
    models: Path
    """Where the quick model's vectors are cached."""
    _outputs: FrozenOutputs = field(default_factory=FrozenOutputs)

    @cached_property
    def hardware(self) -> Hardware:
        return Hardware.choose(self.settings.schedule.precision)

    @cached_property
    def pretrained(self) -> Backbone:
        """Never trained itself."""
        backbone = Backbone.pretrained(self.settings.encoder)
        if backbone.tokenizer.mask_token_id is None:
            raise SynesthError(f"{self.settings.encoder} has no mask token. Use one such as BERT.")
        backbone.freeze_for(self.hardware, self.settings.frozen_layers)
        return backbone

    @cached_property
    def vectors(self) -> Tensor:
        if self.settings.vectors:
            return character_vectors.from_word2vec(self.pretrained, self.settings.vectors)
        return character_vectors.reduced(self.pretrained)

    def backbone(self) -> Backbone:
        """As pretrained, for one network to train."""
        if self._outputs.is_full:
            self._outputs = FrozenOutputs()
        backbone = self.pretrained.twin()
        backbone.shared = self._outputs
        return backbone
