"""The three training stages of gender-preserving debiasing. Apart from `gp`, so that applying it needs no torch."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss
from tqdm import trange

from debiaslab.embedding import Array, Embedding

GENDER_WEIGHT = 1e-4
HELD_OUT_WORDS = 5_000
HELD_OUT_PER_LIST = 20


class Autoencoder(nn.Module):
    def __init__(self, dim: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout()
        self.encoder = nn.Linear(dim, dim)
        self.decoder = nn.Linear(dim, dim)
        self.heads = nn.Linear(dim, 2)  # one logit for each group

    def encode(self, vectors: Tensor) -> Tensor:
        return torch.tanh(self.encoder(self.dropout(vectors)))

    def reconstruction_loss(self, vectors: Tensor, codes: Tensor) -> Tensor:
        return mse_loss(torch.tanh(self.decoder(codes)), vectors)


def train_encoder(
    embedding: Embedding, pairs: Array, stereotyped: Array, neutral: Array, epochs: tuple[int, int, int], seed: int
) -> tuple[Array, Array]:
    """Return the encoder's weight and bias."""
    rng = np.random.default_rng(seed)
    train = []
    dev = []
    for vectors in (pairs, stereotyped, neutral):
        shuffled = torch.tensor(rng.permutation(vectors), dtype=torch.float32)
        held_out = min(HELD_OUT_PER_LIST, len(vectors) // 4)
        dev.append(shuffled[:held_out])
        train.append(shuffled[held_out:])
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        model = Autoencoder(embedding.dim)
        _train_autoencoder(model, embedding, epochs[0], rng)
        _train_heads(model, train, dev, epochs[1])
        _train_debiasing(model, train, dev, epochs[2])
    return model.encoder.weight.detach().numpy(), model.encoder.bias.detach().numpy()


def _train_autoencoder(model: Autoencoder, embedding: Embedding, epochs: int, rng: np.random.Generator) -> None:
    dev, train = np.split(rng.permutation(len(embedding)), [min(HELD_OUT_WORDS, len(embedding) // 10 + 1)])

    def loss(rows: Array) -> Tensor:
        vectors = torch.tensor(embedding.take(rows))
        return model.reconstruction_loss(vectors, model.encode(vectors))

    def losses() -> Iterator[Tensor]:
        return map(loss, np.split(rng.permutation(train), range(512, len(train), 512)))

    model.dropout.p = 0.05
    _keep_best(model, torch.optim.Adam(model.parameters(), 2e-4, fused=True), epochs, losses, lambda: loss(dev))


def _train_heads(model: Autoencoder, train: list[Tensor], dev: list[Tensor], epochs: int) -> None:
    def labelled(pairs: Tensor, _stereotyped: Tensor, neutral: Tensor) -> tuple[Tensor, Tensor]:
        codes = model.eval().encode(torch.cat([pairs.flatten(0, 1), neutral])).detach()
        return codes, torch.cat([torch.eye(2).repeat(len(pairs), 1), torch.zeros(len(neutral), 2)])

    def loss(codes: Tensor, labels: Tensor) -> Tensor:
        return mse_loss(torch.sigmoid(model.heads(codes)), labels)

    codes, labels = labelled(*train)
    held_out = labelled(*dev)
    _keep_best(
        model,
        torch.optim.Adam(model.heads.parameters(), 2e-4, fused=True),
        epochs,
        lambda: (loss(codes[i], labels[i]) for i in torch.randperm(len(codes))),
        lambda: loss(*held_out),
    )


def _train_debiasing(model: Autoencoder, train: list[Tensor], dev: list[Tensor], epochs: int) -> None:
    labels = torch.eye(4, 2)  # a step's words: the two of a pair, a stereotyped one and a neutral one

    def losses(lists: Iterable[Tensor]) -> Iterator[Tensor]:
        with torch.no_grad():
            first, second = torch.tanh(model.encoder(train[0])).mean(dim=0)
        # An epoch is as long as the shortest list.
        for pair, stereotyped, neutral in zip(*lists, strict=False):
            vectors = torch.stack([*pair, stereotyped, neutral])
            codes = model.encode(vectors)
            kept = binary_cross_entropy_with_logits(model.heads(codes), labels, reduction="none").mean(dim=0).sum()
            leaked = (codes[2:] @ (first - second)).square().sum()
            yield model.reconstruction_loss(vectors, codes) + GENDER_WEIGHT * (kept + leaked)

    model.dropout.p = 0.01
    _keep_best(
        model,
        torch.optim.SGD(model.parameters(), 0.1),
        epochs,
        lambda: losses([items[torch.randperm(len(items))] for items in train]),
        lambda: torch.stack(list(losses(dev))).mean(),
    )


def _keep_best(
    model: nn.Module,
    optimizer: torch.optim.Optimizer,
    epochs: int,
    losses: Callable[[], Iterable[Tensor]],
    dev_loss: Callable[[], Tensor],
) -> None:
    """Train, and end with the weights of the epoch that had the lowest held-out loss."""
    lowest = np.inf
    best = model.state_dict()
    for _ in trange(epochs, desc="GP debiasing", disable=None, leave=False):
        model.train()
        for loss in losses():
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
        model.eval()
        with torch.no_grad():
            if (score := dev_loss().item()) < lowest:
                lowest = score
                best = deepcopy(model.state_dict())
    model.load_state_dict(best)
