"""Weights as they are saved: large matrices in int8 with a scale for each row, the rest in float16."""

import torch
from torch import Tensor

LARGE = 50_000  # smaller tensors stay in float16


def packed_weights(weights: dict[str, Tensor]) -> dict[str, Tensor]:
    packed = {}
    for name, weight in weights.items():
        if weight.dim() == 2 and weight.numel() > LARGE:
            scale = weight.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
            packed[name], packed[f"{name}.scale"] = (weight / scale).round().to(torch.int8), scale
        else:
            packed[name] = weight.half()
    return {name: tensor.cpu().contiguous() for name, tensor in packed.items()}


def unpacked_weights(packed: dict[str, Tensor]) -> dict[str, Tensor]:
    return {
        name: w.float() * packed.get(f"{name}.scale", 1) for name, w in packed.items() if not name.endswith(".scale")
    }
