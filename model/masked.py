"""Loading a masked language model, and asking it about one position of each input."""

from collections.abc import Sequence
from typing import Any

from ..files.errors import SynesthError
from .devices import choose_device, enough_memory


def load_masked_model(name: str, bf16: bool = False) -> tuple[Any, Any]:
    """The tokenizer and the model, on the best device."""
    import torch
    from transformers import AutoModelForMaskedLM, AutoTokenizer, logging

    # It would list the pooler, which this head leaves out, as if that were a fault.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, padding_side="right")
        model, loading = AutoModelForMaskedLM.from_pretrained(
            name, dtype=torch.float32, use_kernels=False, output_loading_info=True
        )
    except (OSError, ValueError) as error:
        raise SynesthError(
            f"Cannot load the encoder {name}: {str(error).splitlines()[0]} Check the name "
            "and the network, or give a folder that holds it with --encoder."
        ) from None
    # A missing head would be filled with random weights, and its probabilities mean nothing.
    if loading["missing_keys"] or None in (tokenizer.mask_token_id, tokenizer.cls_token_id):
        raise SynesthError(f"{name} is not a masked language model. Use one such as BERT.")
    device, dtype = choose_device(), torch.bfloat16 if bf16 else torch.float32
    with enough_memory():
        return tokenizer, model.to(device, dtype).eval()


def predict_at(model: Any, positions: Sequence[int], **inputs: Any) -> Any:
    """The model's output, with `logits` for just one position of each row.

    The head costs a fifth of the model, so it is shown these positions alone.
    """

    def narrow(_module: Any, _inputs: Any, output: Any) -> None:
        output.last_hidden_state = output.last_hidden_state[range(len(positions)), positions]

    with model.base_model.register_forward_hook(narrow):
        return model(**inputs)
