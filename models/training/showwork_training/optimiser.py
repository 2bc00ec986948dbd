"""AdamW, optionally run in the eigenbasis of each matrix's gradients: one-sided SOAP (Vyas et al. 2024)."""

from typing import Any

import torch
from torch import Tensor

from .model import LogicSolver
from .recipe import Recipe

STEPS_PER_SAMPLE, STEPS_PER_BASIS = 3, 12
COVARIANCE_DECAY = 0.95


def wide(matrix: Tensor) -> Tensor:
    """A view with the shorter side first, which is the side that is cheap to rotate."""
    return matrix if len(matrix) <= matrix.shape[1] else matrix.t()


class Rotation:
    """One matrix, and the change to it that Adam works out in the rotated basis."""

    def __init__(self, matrix: Tensor, precision: torch.dtype) -> None:
        self.matrix, self.precision = matrix, precision
        self.change = torch.zeros_like(matrix)
        side = min(matrix.shape)
        self.basis, self.covariance = torch.eye(side, device=matrix.device), matrix.new_zeros(side, side)

    def turned(self, turn: Tensor, matrix: Tensor) -> Tensor:
        turn, matrix = turn.to(self.precision), matrix.to(self.precision)
        return turn @ matrix if wide(matrix) is matrix else matrix @ turn.t()

    def sample(self, gradient: Tensor) -> None:
        gradient = wide(gradient.to(self.precision))
        self.covariance.lerp_((gradient @ gradient.t()).float(), 1 - COVARIANCE_DECAY)

    def refresh(self, state: dict[str, Tensor]) -> None:
        """One power iteration keeps each axis near its old self, so Adam's second moment still applies to it."""
        if not state:
            self.basis = torch.linalg.eigh(self.covariance).eigenvectors.flip(1)
            return
        stretched = self.covariance @ self.basis
        order = (self.basis * stretched).sum(0).argsort(descending=True)
        basis = torch.linalg.qr(stretched[:, order]).Q
        state["exp_avg"].copy_(self.turned(basis.t() @ self.basis, state["exp_avg"]))
        wide(state["exp_avg_sq"]).copy_(wide(state["exp_avg_sq"])[order])
        self.basis = basis


class Optimiser:
    """One rate for the pretrained encoder and one for the rest. Only matrices decay."""

    def __init__(self, model: LogicSolver, recipe: Recipe, precision: torch.dtype) -> None:
        self.model, self.decay = model, recipe.weight_decay
        self.rotations: dict[int, Rotation] = {}
        groups = []
        for index, (name, parameter) in enumerate(p for p in model.named_parameters() if p[1].requires_grad):
            is_matrix = name.endswith(".matrix")
            if is_matrix and recipe.rotate:
                self.rotations[index] = Rotation(parameter, precision)
            groups.append(
                {
                    "params": [self.rotations[index].change if index in self.rotations else parameter],
                    "peak": recipe.encoder_rate if name.startswith("encoder.") else recipe.head_rate,
                    "weight_decay": recipe.weight_decay if is_matrix else 0.0,
                }
            )
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)

    @torch.no_grad()
    def step(self, share_of_peak: float, steps_done: int) -> None:
        for group in self.adam.param_groups:
            group["lr"] = group["peak"] * share_of_peak
        moved = {}
        for index, rotation in self.rotations.items():
            if (gradient := rotation.matrix.grad) is None:
                continue
            state = self.adam.state[rotation.change]
            if not state or steps_done % STEPS_PER_SAMPLE == 0:
                rotation.sample(gradient)
            if not state or steps_done % STEPS_PER_BASIS == 0:
                rotation.refresh(state)
            rotation.change.grad = rotation.turned(rotation.basis.t(), gradient).float()
            moved[index] = rotation
        self.adam.step()
        for index, rotation in moved.items():
            rotation.matrix.mul_(1 - self.adam.param_groups[index]["lr"] * self.decay)
            rotation.matrix.add_(rotation.turned(rotation.basis, rotation.change))
            rotation.change.zero_()
        self.adam.zero_grad()
        self.model.zero_grad()

    def state(self) -> dict[int, Any]:
        state: dict[int, Any] = self.adam.state_dict()["state"]
        for index, rotation in self.rotations.items():
            if state.get(index):
                state[index] = state[index] | {"basis": rotation.basis, "covariance": rotation.covariance}
        return state

    def restore(self, state: dict[int, Any]) -> None:
        """A state without bases is plain AdamW's, whose basis is the identity."""
        for index, rotation in self.rotations.items():
            if "basis" in state.get(index, ()):
                rotation.basis.copy_(state[index].pop("basis"))
                rotation.covariance.copy_(state[index].pop("covariance"))
        self.adam.load_state_dict(self.adam.state_dict() | {"state": state})
