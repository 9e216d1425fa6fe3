"""BiLSTM+CRF (Lample et al. 2016): a conditional random field over a bidirectional LSTM."""

from torch import Tensor

from .recurrent import BiLstm
from .tagging import CrfTagger


class BiLstmCrf(CrfTagger):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__(BiLstm(vectors))
