"""The bundle's weights file: safetensors, with every large matrix in int8. The graphs read it as external data."""

import json
from typing import NamedTuple

import torch
from torch import Tensor

SCALE = ".scale"
QUANTISED = (".matrix", "words.rows", "positions.rows", ".text")
SMALLEST_QUANTISED = 32 * 32
LARGEST = 127


class Location(NamedTuple):
    offset: int
    length: int


def scale_of(peak: Tensor) -> Tensor:
    """Rounded to half precision, so that the scale comes back exactly from the weights that it gives."""
    return (peak / LARGEST).clamp(min=1e-6).half().float()


def quantise_table(table: Tensor) -> tuple[Tensor, Tensor]:
    scale = scale_of(table.abs().amax(1, keepdim=True))
    return (table / scale).round().clamp(-LARGEST, LARGEST), scale


def quantise_matrix(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Keeps the sum of each two neighbouring rows in range too.

    Without VNNI, the quick x86 kernels add the products of such a pair in 16 bits, which then cannot overflow.
    """
    sums = matrix[0::2] + matrix[1::2]
    scale = scale_of(torch.maximum(matrix.abs().amax(0), sums.abs().amax(0)))
    steps, sums = (matrix / scale).round().clamp(-LARGEST, LARGEST), (sums / scale).round()
    steps[1::2] = torch.where(sums.abs() >= LARGEST, LARGEST * sums.sign() - steps[0::2], steps[1::2])
    return steps, scale


def quantise(state: dict[str, Tensor]) -> dict[str, Tensor]:
    """Symmetric, with a scale per output column of a matrix or per row of a table. Doing it twice changes nothing."""
    stored = {}
    for name, tensor in state.items():
        if name.endswith(QUANTISED) and tensor.numel() >= SMALLEST_QUANTISED:
            steps, stored[name + SCALE] = (quantise_matrix if name.endswith(".matrix") else quantise_table)(tensor)
            stored[name] = steps.to(torch.int8)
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
