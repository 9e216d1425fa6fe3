"""Eight-bit matrix products, for prediction on processors that have VNNI."""

import torch
from torch import Tensor, nn

_LARGEST = 127


class Int8Linear(nn.Module):
    """Scales each token by itself, so that a prediction does not depend on the rest of its batch.

    torch's own dynamic quantisation shares one scale across the batch.
    """

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.rounded, scales = _rounded(linear.weight.detach())
        self.scales, self.bias = scales.T, linear.bias

    def forward(self, inputs: Tensor) -> Tensor:
        rounded, scales = _rounded(inputs.flatten(0, -2))
        products = torch._int_mm(rounded, self.rounded.T).float().mul_(scales)
        outputs = torch.addcmul(self.bias, products, self.scales, out=products)
        return outputs.unflatten(0, inputs.shape[:-1])


def quantise(module: nn.Module) -> None:
    for name, child in module.named_children():
        if isinstance(child, nn.Linear):
            setattr(module, name, Int8Linear(child))
        else:
            quantise(child)


def _rounded(rows: Tensor) -> tuple[Tensor, Tensor]:
    rows = rows.float()
    scales = torch.maximum(rows.amax(1), -rows.amin(1)).clamp_min(1e-8)[:, None] / _LARGEST
    return (rows / scales).round_().to(torch.int8), scales
