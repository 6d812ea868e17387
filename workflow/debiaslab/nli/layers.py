"""Fitted methods as differentiable torch layers."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from debiaslab.embedding import Array
from debiaslab.errors import InputError
from debiaslab.methods import METHODS, layer_kind
from debiaslab.methods.base import Method, require_fitted
from debiaslab.methods.isr import ISR
from debiaslab.methods.linear_projection import LinearProjection
from debiaslab.methods.oscar import OSCaR


class MethodLayer(nn.Module):
    """A fitted method, applied along the last axis. `learned` become its buffers, and are passed to `mapped`."""

    mapped: Callable[..., Tensor]

    def __init__(self, **learned: Array) -> None:
        super().__init__()
        for name, array in learned.items():
            self.register_buffer(name, torch.tensor(array, dtype=torch.float32))

    def forward(self, vectors: Tensor) -> Tensor:
        x = vectors.to(torch.promote_types(vectors.dtype, torch.float32))  # bf16 has too few digits for an angle
        learned = {name: buffer.to(x.dtype) for name, buffer in self.named_buffers(recurse=False)}
        with torch.autocast(x.device.type, enabled=False):
            return self.mapped(x, **learned).to(vectors.dtype)


class ProjectionLayer(MethodLayer):
    """
    >>> import debiaslab as dl
    >>> layer = ProjectionLayer(dl.LinearProjection().fit(dl.Embedding(["he", "she"], [[1, 1], [-1, 1]])))
    >>> layer(torch.tensor([[2.0, 3.0]]))
    tensor([[0., 3.]])
    """

    def __init__(self, method: LinearProjection) -> None:
        super().__init__(direction=method.direction_)

    def mapped(self, x: Tensor, direction: Tensor) -> Tensor:
        return x - (x * direction).sum(dim=-1, keepdim=True) * direction


class OSCaRLayer(MethodLayer):
    """Also for `OSCaRReleased`. Its gradient is finite everywhere."""

    def __init__(self, method: OSCaR) -> None:
        super().__init__(reading=method.reading_, plane=method.plane_)
        self.amplitude = method.amplitude_
        self.knot = method.knot_

    def mapped(self, x: Tensor, reading: Tensor, plane: Tensor) -> Tensor:
        a, b = (x @ reading.T).unbind(dim=-1)
        turn = self._turn(a, b)
        turned = torch.stack([a * turn.cos() - b * turn.sin(), a * turn.sin() + b * turn.cos()], dim=-1)
        return x + (turned - x @ plane.T) @ plane

    def _turn(self, a: Tensor, b: Tensor) -> Tensor:
        # The gradient of atan2 divides by a² + b². So scale the point to about 1, and stand (1, 0) in for the origin.
        scale = torch.maximum(a.abs(), b.abs()).detach()
        origin = scale < 1e-30
        scale = scale.masked_fill(origin, 1)
        psi = torch.atan2(b / scale, (a / scale).masked_fill(origin, 1)) % math.pi
        share = torch.where(psi < self.knot, psi / max(self.knot, 1e-12), (math.pi - psi) / (math.pi - self.knot))
        return (self.amplitude * share).masked_fill(b == 0, 0)


class ISRLayer(MethodLayer):
    def __init__(self, method: ISR) -> None:
        super().__init__(centres=method.centres_)
        self.turns = nn.ModuleList(map(OSCaRLayer, method.turns()))

    def mapped(self, x: Tensor, centres: Tensor) -> Tensor:
        for turn, centre in zip(self.turns, centres, strict=True):
            x = turn(x - centre) + centre
        return x


class AffineLayer(MethodLayer):
    """For a method that maps every x to Wx + b, such as `LEACE`."""

    def __init__(self, method: Method) -> None:
        origin_and_axes = np.eye(method.dim_ + 1, method.dim_, k=-1)
        images = method.apply([""] * len(origin_and_axes), origin_and_axes)
        super().__init__(weight=(images[1:] - images[0]).T, bias=images[0])

    def mapped(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return nn.functional.linear(x, weight, bias)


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
