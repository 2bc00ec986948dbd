"""The optimiser, on a least-squares problem whose curvature is not along the axes."""

import copy

import pytest
import torch

from showwork_training.optimiser import Optimiser
from showwork_training.recipe import Recipe


class Skewed(torch.nn.Module):
    def __init__(self, shape):
        super().__init__()
        torch.manual_seed(0)
        self.head = torch.nn.ParameterDict({"matrix": torch.zeros(shape)})
        self.target = torch.randn(shape)
        self.stretch = torch.logspace(0, -2, 8).diag() @ torch.linalg.qr(torch.randn(8, 8)).Q

    def loss(self):
        error = self.head["matrix"] - self.target
        return (self.stretch @ (error if len(error) == 8 else error.t())).square().sum()


def new(shape, rotate):
    model = Skewed(shape)
    return model, Optimiser(model, Recipe(head_rate=0.05, weight_decay=0.0, rotate=rotate), torch.float32)


def descend(model, optimiser, steps):
    for step in steps:
        model.loss().backward()
        optimiser.step(1.0, step)
    return model.loss().item()


@pytest.mark.parametrize("shape", [(8, 24), (24, 8)])
def test_rotating_descends_a_skewed_valley_sooner(shape):
    plain, rotated = (descend(*new(shape, rotate), range(150)) for rotate in (False, True))
    assert rotated < plain / 2


def test_a_restored_optimiser_goes_on_as_if_it_had_not_stopped():
    model, optimiser = new((8, 24), True)
    descend(model, optimiser, range(20))
    resumed, restored = new((8, 24), True)
    resumed.load_state_dict(model.state_dict())
    restored.restore(copy.deepcopy(optimiser.state()))
    assert descend(resumed, restored, range(20, 40)) == pytest.approx(descend(model, optimiser, range(20, 40)))
