"""Decomposable attention (Parikh et al. 2016) on frozen word vectors."""

from typing import Literal

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, linear

from debiaslab.embedding import Array
from debiaslab.nli.classifier import Classifier
from debiaslab.nli.pairs import Pairs


class FeedForward(nn.Module):
    """Two layers of dropout, linear, ReLU."""

    def __init__(self, inputs: int, hidden: int, rate: float) -> None:
        super().__init__()
        self.first = nn.Linear(inputs, hidden)
        self.second = nn.Linear(hidden, hidden)
        self.rate = rate

    def forward(self, x: Tensor) -> Tensor:
        for layer in (self.first, self.second):
            x = layer(quick_dropout(x, self.rate) if self.training and self.rate else x).relu_()
        return x


def quick_dropout(x: Tensor, rate: float) -> Tensor:
    """On a CPU, torch's draws cost as much as the layer itself. NumPy, seeded by torch, gives four for less."""
    if x.is_cuda:
        return dropout(x, rate)
    bits = np.random.SFC64(int(torch.randint(2**62, ()))).random_raw(x.numel() // 4 + 1)
    draws = torch.from_numpy(bits.view(np.int16)[: x.numel()]).view(x.shape).float()
    return x * draws.ge_(2**16 * (rate - 0.5)).div_(1 - rate).to(x.dtype)


class DecomposableAttention(Classifier):
    """Align the two sentences' tokens, compare each token with its alignment, and classify the sums.

    The `bilstm` encoder's output is used both to align and to compare. The `plain` encoder is one linear map, and
    aligns through a further feed-forward network. The `table` of vectors is not part of the saved weights.
    """

    table: Tensor

    def __init__(
        self, table: Array, *, encoder: Literal["bilstm", "plain"] = "bilstm", hidden: int = 200, dropout: float = 0.2
    ) -> None:
        super().__init__()
        self.register_buffer("table", torch.tensor(table), persistent=False)
        self.rate = dropout
        self.encoder: nn.Module
        self.attend: nn.Module
        if encoder == "bilstm":
            self.encoder = nn.LSTM(table.shape[1], hidden // 2, batch_first=True, bidirectional=True)
            self.attend = nn.Identity()
        else:
            self.encoder = nn.Linear(table.shape[1], hidden, bias=False)
            self.attend = FeedForward(hidden, hidden, dropout)
        self.compare = FeedForward(2 * hidden, hidden, dropout)
        self.aggregate = FeedForward(2 * hidden, hidden, dropout)
        self.output = nn.Linear(hidden, 3)
        for parameter in self.parameters():
            (nn.init.xavier_uniform_ if parameter.ndim > 1 else nn.init.zeros_)(parameter)

    def forward(self, pairs: Pairs, batch: Array) -> Tensor:
        premise, hypothesis = (self._encode(pairs.sentences(side[batch])) for side in (pairs.premise, pairs.hypothesis))
        lengths = [premise.shape[1], hypothesis.shape[1]]
        # Both sentences go through each network in one call.
        both = torch.cat([premise, hypothesis], dim=1)
        to_hypothesis, to_premise = _alignments(*self.attend(both).split(lengths, dim=1))
        aligned = torch.cat([to_hypothesis @ hypothesis, to_premise @ premise], dim=1)
        compared = self.compare(torch.cat([both, aligned], dim=2))
        return self._classify(*compared.split(lengths, dim=1))

    def infer(self, pairs: Pairs, batch: Array) -> Tensor:
        """Do each distinct sentence's work once.

        The comparison's first layer is linear, so W[h; Ah′] = W₁h + A(W₂h′): both products belong to one sentence.
        """
        own_weight, other_weight = self.compare.first.weight.chunk(2, dim=1)
        sides = []
        for numbers in (pairs.premise[batch], pairs.hypothesis[batch]):
            distinct, places = np.unique(numbers, return_inverse=True)
            encoded = self._encode(pairs.sentences(distinct))
            parts = (
                self.attend(encoded),
                linear(encoded, own_weight, self.compare.first.bias),
                linear(encoded, other_weight),
            )
            index = self.on_device(places)
            sides.append([part.index_select(0, index) for part in parts])
        keys, own, other = zip(*sides, strict=True)
        premise, hypothesis = (
            self.compare.second(mine.baddbmm_(alignment.to(mine.dtype), theirs).relu_()).relu_()
            for mine, alignment, theirs in zip(own, _alignments(*keys), reversed(other), strict=True)
        )
        return self._classify(premise, hypothesis)

    def _encode(self, tokens: Array) -> Tensor:
        vectors = self.table[self.on_device(tokens)]
        if not isinstance(self.encoder, nn.LSTM):
            return self.encoder(vectors)
        one_mask_per_sentence = dropout(torch.ones_like(vectors[:, :1]), self.rate, self.training)
        vectors = vectors * one_mask_per_sentence
        if torch.is_autocast_enabled("cpu"):
            vectors = vectors.bfloat16()  # only then does torch see whether this processor has an LSTM for it
        return self.encoder(vectors)[0].contiguous()

    def _classify(self, premise: Tensor, hypothesis: Tensor) -> Tensor:
        return self.output(self.aggregate(torch.cat([premise.sum(dim=1), hypothesis.sum(dim=1)], dim=1)))


def _alignments(premise: Tensor, hypothesis: Tensor) -> tuple[Tensor, Tensor]:
    scores = premise @ hypothesis.mT
    return scores.softmax(dim=2), scores.mT.softmax(dim=2)
