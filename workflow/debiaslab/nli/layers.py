"""Fitted methods as differentiable torch layers."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from debiaslab.errors import InputError
from debiaslab.methods import METHODS, layer_kind
from debiaslab.methods.base import Method, require_fitted
from debiaslab.methods.isr import ISR
from debiaslab.methods.linear_projection import LinearProjection
from debiaslab.methods.oscar import OSCaR


class ProjectionLayer(nn.Module):
    """A fitted `LinearProjection`, applied along the last axis.

    >>> import debiaslab as dl
    >>> layer = ProjectionLayer(dl.LinearProjection().fit(dl.Embedding(["he", "she"], [[1, 1], [-1, 1]])))
    >>> layer(torch.tensor([[2.0, 3.0]]))
    tensor([[0., 3.]])
    """

    direction: Tensor

    def __init__(self, method: LinearProjection) -> None:
        super().__init__()
        self.register_buffer("direction", torch.tensor(method.direction_, dtype=torch.float32))

    def forward(self, vectors: Tensor) -> Tensor:
        x = _at_least_float32(vectors)
        direction = self.direction.to(x.dtype)
        return (x - (x * direction).sum(dim=-1, keepdim=True) * direction).to(vectors.dtype)


class OSCaRLayer(nn.Module):
    """A fitted `OSCaR` or `OSCaRReleased`, applied along the last axis. Its gradient is finite everywhere."""

    reading: Tensor
    plane: Tensor

    def __init__(self, method: OSCaR) -> None:
        super().__init__()
        self.register_buffer("reading", torch.tensor(method.reading_, dtype=torch.float32))
        self.register_buffer("plane", torch.tensor(method.plane_, dtype=torch.float32))
        self.amplitude, self.knot = method.amplitude_, method.knot_

    def forward(self, vectors: Tensor) -> Tensor:
        x = _at_least_float32(vectors)
        with torch.autocast(x.device.type, enabled=False):
            reading, plane = self.reading.to(x.dtype), self.plane.to(x.dtype)
            a, b = (x @ reading.T).unbind(dim=-1)
            turn = self._turn(a, b)
            turned = torch.stack([a * turn.cos() - b * turn.sin(), a * turn.sin() + b * turn.cos()], dim=-1)
            return (x + (turned - x @ plane.T) @ plane).to(vectors.dtype)

    def _turn(self, a: Tensor, b: Tensor) -> Tensor:
        # The gradient of atan2 divides by a² + b². So scale the point to about 1, and stand (1, 0) in for the origin.
        scale = torch.maximum(a.abs(), b.abs()).detach()
        origin = scale < 1e-30
        scale = scale.masked_fill(origin, 1)
        psi = torch.atan2(b / scale, (a / scale).masked_fill(origin, 1)) % math.pi
        share = torch.where(psi < self.knot, psi / max(self.knot, 1e-12), (math.pi - psi) / (math.pi - self.knot))
        return (self.amplitude * share).masked_fill(b == 0, 0)


class ISRLayer(nn.Module):
    """A fitted `ISR`, applied along the last axis."""

    centres: Tensor

    def __init__(self, method: ISR) -> None:
        super().__init__()
        self.register_buffer("centres", torch.tensor(method.centres_, dtype=torch.float32))
        self.turns = nn.ModuleList(map(OSCaRLayer, method.turns()))

    def forward(self, vectors: Tensor) -> Tensor:
        x = _at_least_float32(vectors)
        for turn, centre in zip(self.turns, self.centres.to(x.dtype), strict=True):
            x = turn(x - centre) + centre
        return x.to(vectors.dtype)


class AffineLayer(nn.Module):
    """A fitted method that maps every x to Wx + b, such as `LEACE`, applied along the last axis."""

    weight: Tensor
    bias: Tensor

    def __init__(self, method: Method) -> None:
        super().__init__()
        origin_and_axes = np.eye(method.dim_ + 1, method.dim_, k=-1)
        images = method.apply([""] * len(origin_and_axes), origin_and_axes)
        self.register_buffer("weight", torch.tensor((images[1:] - images[0]).T, dtype=torch.float32))
        self.register_buffer("bias", torch.tensor(images[0], dtype=torch.float32))

    def forward(self, vectors: Tensor) -> Tensor:
        x = _at_least_float32(vectors)
        with torch.autocast(x.device.type, enabled=False):
            return nn.functional.linear(x, self.weight.to(x.dtype), self.bias.to(x.dtype)).to(vectors.dtype)


LAYERS: dict[str, Callable[[Any], nn.Module]] = {
    "projection": ProjectionLayer, "turn": OSCaRLayer, "turns": ISRLayer, "affine": AffineLayer,
}  # fmt: skip


def as_layer(method: Method) -> nn.Module:
    """The torch layer of a fitted method."""
    require_fitted(method)
    if kind := layer_kind(type(method)):
        return LAYERS[kind](method)
    layered = ", ".join(x.class_name for x in METHODS.values() if x.layer)
    raise InputError(f"{type(method).__name__} has no torch layer. These have one, with their own `apply`: {layered}")


def _at_least_float32(vectors: Tensor) -> Tensor:
    """bf16 has three digits, too few for an angle."""
    return vectors.to(torch.promote_types(vectors.dtype, torch.float32))
