"""The encoder of the three LSTM systems."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from ..finetuning.backbone import Reading

_HIDDEN, _DROPOUT = 100, 0.3


class BiLstm(nn.Module):
    """Called as a `Backbone` is. `vectors` has a row for each token id, and is trained further."""

    width = 2 * _HIDDEN

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.embeddings = nn.Embedding(*vectors.shape, _weight=vectors.clone())
        self.dropout = nn.Dropout(_DROPOUT)
        self.lstm = nn.LSTM(vectors.shape[1], _HIDDEN, batch_first=True, bidirectional=True)

    def remember(self, readings: Sequence[Reading]) -> None:
        """Nothing is frozen, so there is nothing to keep."""

    def forward(self, readings: Sequence[Reading]) -> tuple[Tensor, Tensor]:
        device = self.embeddings.weight.device
        lengths = torch.tensor([len(reading.ids) for reading in readings])
        ids = pad_sequence([torch.tensor(reading.ids) for reading in readings], batch_first=True)
        inputs = self.dropout(self.embeddings(ids.to(device)))
        packed = pack_padded_sequence(inputs, lengths, batch_first=True, enforce_sorted=False)
        # Not every device has an LSTM in bf16, and it is too small to gain from one.
        with torch.autocast(device.type, enabled=False):
            states, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        return self.dropout(states), (torch.arange(ids.shape[1]) < lengths[:, None]).to(device)
