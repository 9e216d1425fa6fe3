"""BERT+CRF: a conditional random field over the fine-tuned encoder."""

from ..finetuning.backbone import Backbone
from .tagging import CrfTagger


class BertCrf(CrfTagger):
    def __init__(self, backbone: Backbone) -> None:
        super().__init__(backbone)
