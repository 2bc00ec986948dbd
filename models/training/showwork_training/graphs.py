"""Traces the model into the four graphs of the documented interface (docs/bundle.md), without their weights."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from .formulas import FormulaVectors
from .model import Encoded, LogicSolver

OPSET = 18
DERIVED = "derived_"
# The axes that vary, by tensor name. Every tensor's first axis is the batch.
AXES = {
    **dict.fromkeys(["tokens", "mask"], ("tokens",)),
    **dict.fromkeys(["positions", "features", "quantity_mask"], ("quantities",)),
    **dict.fromkeys(["memory", "memory_mask"], ("memory",)),
    **dict.fromkeys(
        ["parent", "operator", "side", "sibling", "goal", "left", "right", "subtree", "scores"], ("nodes",)
    ),
    "leaves": ("leaves",),
    "used": ("nodes", "quantities"),
    "log_probabilities": ("nodes", "leaves"),
}


class Traced(nn.Module):
    """One function of the model as a module, with the formula vectors ready-made."""

    def __init__(self, model: LogicSolver, function: Callable[..., Any]) -> None:
        super().__init__()
        self.model, self.function = model, function
        for name, tensor in derived(model).items():
            self.register_buffer(name, tensor)

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(
            FormulaVectors(*(getattr(self, DERIVED + name) for name in FormulaVectors._fields)), *inputs
        )


@torch.no_grad()
def derived(model: LogicSolver) -> dict[str, Tensor]:
    return {DERIVED + name: tensor for name, tensor in model.formulas()._asdict().items()}


def trace(
    model: LogicSolver, function: Callable[..., Any], inputs: dict[str, Tensor], outputs: list[str]
) -> onnx.ModelProto:
    """The weights appear as further inputs, under their names in the model."""
    file = io.BytesIO()
    with warnings.catch_warnings():
        # The TorchScript exporter is deprecated, but it keeps parameter names, by which the weights file is shared.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            Traced(model, function).eval(),
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            dynamo=False,
            export_params=False,
            do_constant_folding=False,
            opset_version=OPSET,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={name: dict(enumerate(("batch", *AXES.get(name, ())))) for name in [*inputs, *outputs]},
        )
    graph = onnx.load_from_string(file.getvalue())
    for value in graph.graph.input:
        value.name = value.name.removeprefix("model.")
    for node in graph.graph.node:
        node.input[:] = [name.removeprefix("model.") for name in node.input]
        node.doc_string = ""
    return graph


@torch.no_grad()
def trace_all(model: LogicSolver) -> dict[str, onnx.ModelProto]:
    def indices(*shape: int) -> Tensor:
        return torch.ones(shape, dtype=torch.long)

    def vectors(*names: str) -> dict[str, Tensor]:
        return {name: torch.zeros(2, 5, model.config.width) for name in names}

    problem = {
        "tokens": indices(2, 7),
        "mask": torch.ones(2, 7),
        "positions": indices(2, 4),
        "features": indices(2, 4, len(model.config.features)),
    }
    encoded = model.encode(*problem.values(), model.formulas())  # type: ignore[call-arg, arg-type]
    memory = {"memory": encoded.memory, "memory_mask": encoded.memory_mask}
    step = vectors("parent") | {"operator": indices(2, 5), "side": indices(2, 5)} | vectors("sibling")
    step |= {"used": torch.zeros(2, 5, 4), **memory, "leaves": encoded.leaves, "quantity_mask": encoded.quantity_mask}
    merge = {"operator": indices(2, 5)} | vectors("left", "right")
    return {
        "encoder": trace(model, lambda f, *x: model.encode(*x, formulas=f), problem, list(Encoded._fields)),  # type: ignore[misc]
        "step": trace(model, lambda _, *x: model.step(*x), step, ["goal", "log_probabilities"]),
        "merge": trace(model, lambda _, *x: model.decoder.merge(*x), merge, ["subtree"]),
        "scorer": trace(
            model, lambda f, *x: model.scorer(*x, f.scoring_keys), vectors("goal", "left", "right") | memory, ["scores"]
        ),
    }
