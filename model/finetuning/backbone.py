"""A pretrained encoder, cut in two: frozen layers, which a run computes once, and trained ones."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

from ...files.errors import SynesthError
from .hardware import Hardware
from .schedule import Precision

# Their layers can be called one by one. Any other encoder is run, and trained, whole.
_DIVISIBLE = {"bert", "camembert", "ernie", "roberta", "xlm-roberta"}
_MOST_REMEMBERED_BYTES = 2**31


@dataclass
class EncoderInput:
    """One input of the encoder, special tokens included."""

    ids: list[int]
    frozen: Tensor | None = None
    """The frozen layers' output, if it is remembered."""


@dataclass
class FrozenOutputs:
    """By input. Backbones with the same frozen layers can share one, and so their work."""

    by_ids: dict[tuple[int, ...], Tensor] = field(default_factory=dict)
    size: int = 0

    @property
    def is_full(self) -> bool:
        return self.size > _MOST_REMEMBERED_BYTES


class Backbone(nn.Module):
    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model, self.tokenizer = model, tokenizer
        self.width: int = model.config.hidden_size
        self.frozen_layers = 0
        self.shared: FrozenOutputs | None = None
        self._divisible = model.config.model_type in _DIVISIBLE
        self._remembered_bytes = 0
        if getattr(model, "pooler", None) is not None:
            model.pooler.requires_grad_(False)

    @classmethod
    def pretrained(cls, name: str) -> "Backbone":
        # It would list the language-model head that we leave out as if that were a fault.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            # On CUDA, kernels would be fetched from the Hub when training starts.
            model = AutoModel.from_pretrained(name, dtype=torch.float32, use_kernels=False)
            tokenizer = AutoTokenizer.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise SynesthError(
                f"Cannot load the encoder {name}: {str(error).splitlines()[0]} Check the name and "
                "the network. With no network, copy its folder here and give that with --encoder."
            ) from None
        if None in (tokenizer.cls_token_id, tokenizer.sep_token_id) or not tokenizer.is_fast:
            raise SynesthError(
                f"{name} is not an encoder whose tokenizer gives character offsets. Use one such as BERT."
            )
        return cls(model, tokenizer)

    @classmethod
    def unweighted(cls, folder: Path) -> "Backbone":
        """The shape that `save_shape` wrote, ready for a state dict."""
        from transformers.initialization import no_init_weights

        if not (folder / "tokenizer.json").is_file():
            raise ValueError(f"{folder.name}/tokenizer.json is missing")
        with no_init_weights():
            model = AutoModel.from_config(AutoConfig.from_pretrained(folder), dtype=torch.float32)
        return cls(model, AutoTokenizer.from_pretrained(folder))

    def save_shape(self, folder: Path) -> None:
        self.model.config.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)

    @property
    def device(self) -> Any:
        return self.model.device

    @property
    def freezable_layers(self) -> int:
        return len(self.model.encoder.layer) if self._divisible else 0

    @property
    def positions(self) -> int:
        # RoBERTa's first two positions are not for tokens.
        return int(getattr(self.model.config, "max_position_embeddings", 512)) - 2

    @property
    def embeddings(self) -> Any:
        return self.model.get_input_embeddings()

    @property
    def lower_width(self) -> int:
        return self.width if self._divisible else int(self.embeddings.embedding_dim)

    @property
    def lower_scale(self) -> float:
        """Roughly how large `lower`'s numbers are: bare embeddings are not yet normalised."""
        return 1.0 if self._divisible else 0.05

    def freeze_for(self, hardware: Hardware, layers: int | None) -> None:
        """By default the lower half on a CPU, and none on a GPU."""
        by_default = self.freezable_layers // 2 if hardware.is_cpu else 0
        self.freeze(by_default if layers is None else layers)

    def freeze(self, layers: int) -> None:
        if not 0 <= layers <= self.freezable_layers:
            raise SynesthError(
                f"Cannot freeze {layers} layers of this encoder. Give 0 to {self.freezable_layers}."
            )
        self.frozen_layers = layers
        for part in self._frozen_parts():
            part.requires_grad_(False)

    def settle(self, hardware: Hardware) -> None:
        """For prediction alone: round the matrices once, where autocast would for every batch."""
        if hardware.precision is Precision.BF16:
            for part in self.model.modules():
                if isinstance(part, nn.Linear):
                    part.to(torch.bfloat16)

    def train(self, mode: bool = True) -> "Backbone":
        super().train(mode)
        for part in self._frozen_parts():
            part.eval()
        return self

    def remember(self, readings: Sequence[EncoderInput]) -> None:
        """Keep the frozen layers' output for every epoch, as far as memory allows."""
        full = (
            self.shared.is_full if self.shared else self._remembered_bytes > _MOST_REMEMBERED_BYTES
        )
        new = [reading for reading in readings if self._recall(reading) is None]
        if full or not new or not self.frozen_layers:
            return
        for reading, states in zip(new, self.lower(new)[0], strict=True):
            reading.frozen = states[: len(reading.ids)].to("cpu", torch.float16)
            self._remembered_bytes += reading.frozen.nbytes
            if self.shared:
                self.shared.by_ids[tuple(reading.ids)] = reading.frozen
                self.shared.size += reading.frozen.nbytes

    def twin(self) -> "Backbone":
        """A copy to be trained apart, which shares what is frozen."""
        same = [self.tokenizer, self.shared, *(p for p in self.parameters() if not p.requires_grad)]
        return deepcopy(self, {id(part): part for part in same})

    def forward(self, readings: Sequence[EncoderInput]) -> tuple[Tensor, Tensor]:
        """The last layer, and which positions are not padding."""
        states, mask = self.lower(readings)
        return self.upper(states, mask), mask

    def lower(self, readings: Sequence[EncoderInput]) -> tuple[Tensor, Tensor]:
        """What enters the first trained layer, and which positions are not padding."""
        mask = self.mask([len(reading.ids) for reading in readings])
        known = [states for states in map(self._recall, readings) if states is not None]
        if len(known) == len(readings):
            return pad_sequence(known, batch_first=True).to(self.device).float(), mask
        ids = self.padded([r.ids for r in readings], self.tokenizer.pad_token_id or 0)
        if not self._divisible:
            return self.embeddings(ids), mask
        layers = self.model.encoder.layer[: self.frozen_layers]
        return through(layers, self.model.embeddings(input_ids=ids), mask), mask

    def upper(self, states: Tensor, mask: Tensor) -> Tensor:
        if not self._divisible:
            return self.whole(states, mask)
        return through(self.model.encoder.layer[self.frozen_layers :], states, mask)

    def whole(self, embeddings: Tensor, mask: Tensor) -> Tensor:
        return self.model(inputs_embeds=embeddings, attention_mask=mask.long()).last_hidden_state

    def padded(self, rows: Sequence[Sequence[float]], padding: float = 0) -> Tensor:
        longest = max(map(len, rows))
        filled = [[*row, *[padding] * (longest - len(row))] for row in rows]
        return torch.tensor(filled, device=self.device)

    def mask(self, lengths: Sequence[int]) -> Tensor:
        if max(lengths) > self.positions:
            raise SynesthError(
                f"The encoder reads {self.positions} tokens, and cuts a passage into {max(lengths)}. "
                "Use an encoder made for the language of the texts."
            )
        ends = torch.tensor(lengths, device=self.device)
        return torch.arange(max(lengths), device=self.device) < ends[:, None]

    def _recall(self, reading: EncoderInput) -> Tensor | None:
        if reading.frozen is None and self.shared:
            return self.shared.by_ids.get(tuple(reading.ids))
        return reading.frozen

    def _frozen_parts(self) -> list[Any]:
        if not self.frozen_layers:
            return []
        return [self.model.embeddings, *self.model.encoder.layer[: self.frozen_layers]]


def within(spans: Sequence[range], mask: Tensor) -> Tensor:
    """Which positions of each row are in its span."""
    starts, stops = torch.tensor([(span.start, span.stop) for span in spans], device=mask.device).T
    positions = torch.arange(mask.shape[1], device=mask.device)
    return (starts[:, None] <= positions) & (positions < stops[:, None])


def mean_over(states: Tensor, chosen: Tensor) -> Tensor:
    """Zero where none is chosen."""
    return (states * chosen[..., None]).sum(1) / chosen.sum(1, keepdim=True).clamp_min(1)


def as_stored(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    """Every model is kept, so half the size matters."""
    return {
        name: tensor.detach().to("cpu", torch.float16 if tensor.is_floating_point() else None)
        for name, tensor in weights.items()
    }


def through(layers: Any, states: Tensor, mask: Tensor) -> Tensor:
    # Additive, which every implementation of attention takes.
    padding = torch.where(mask, 0.0, -1e9)[:, None, None, :]
    for layer in layers:
        states = layer(states, padding)
    return states
