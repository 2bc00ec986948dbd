"""The bundle's weights file: safetensors, with every large matrix in int8. The graphs read it as external data."""

import json
from typing import NamedTuple

import torch
from torch import Tensor

SCALE = ".scale"
SMALLEST_QUANTISED = 32 * 32


class Location(NamedTuple):
    offset: int
    length: int


def quantise(state: dict[str, Tensor]) -> dict[str, Tensor]:
    """Symmetric, with a scale per output column of a matrix or per row of a table. Doing it twice changes nothing."""
    stored = {}
    for name, tensor in state.items():
        is_matrix = name.endswith(".matrix")
        if (
            is_matrix or name.endswith(("words.rows", "positions.rows", ".text"))
        ) and tensor.numel() >= SMALLEST_QUANTISED:
            # Rounded to half precision, so that the scale comes back exactly from the weights that it gives.
            scale = (tensor.abs().amax(0 if is_matrix else 1, keepdim=True) / 127).clamp(min=1e-6).half().float()
            stored[name] = (tensor / scale).round().clamp(-127, 127).to(torch.int8)
            stored[name + SCALE] = scale[0] if is_matrix else scale
        else:
            stored[name] = tensor
    return {name: tensor.contiguous() for name, tensor in stored.items()}


def dequantise(stored: dict[str, Tensor]) -> dict[str, Tensor]:
    return {
        name: tensor.float() * stored[name + SCALE] if name + SCALE in stored else tensor
        for name, tensor in stored.items()
        if not name.endswith(SCALE)
    }


def locations(file: bytes) -> dict[str, Location]:
    """Where each tensor's bytes lie in a safetensors file."""
    start = 8 + int.from_bytes(file[:8], "little")
    spans = {
        name: entry["data_offsets"] for name, entry in json.loads(file[8:start]).items() if "data_offsets" in entry
    }
    return {name: Location(start + begin, end - begin) for name, (begin, end) in spans.items()}
