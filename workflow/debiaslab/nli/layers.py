"""Linear projection and OSCaR as differentiable torch layers."""

import math

import torch
from torch import Tensor, nn

from debiaslab.errors import InputError
from debiaslab.methods.base import Method, applies_as, require_fitted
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


def as_layer(method: Method) -> nn.Module:
    """The torch layer of a fitted method."""
    require_fitted(method)
    if isinstance(method, LinearProjection) and applies_as(type(method), LinearProjection):
        return ProjectionLayer(method)
    if isinstance(method, OSCaR) and applies_as(type(method), OSCaR):
        return OSCaRLayer(method)
    raise InputError(f"{type(method).__name__} has no torch layer: only the `apply` of linear projection or OSCaR has")


def _at_least_float32(vectors: Tensor) -> Tensor:
    """bf16 has three digits, too few for an angle."""
    return vectors.to(torch.promote_types(vectors.dtype, torch.float32))
