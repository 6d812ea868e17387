"""The guard against an export that ruins a language model."""

from typing import Any

import torch

from debiaslab.errors import InputError
from debiaslab.methods.base import Method
from debiaslab.pretrained.inputs import edited_inputs
from debiaslab.pretrained.loading import loading

PLAIN_TEXT = (
    "The town lies at the mouth of a river, and most of the people who live there work in the port. In the summer the "
    "streets are full of visitors, but in the winter many of the shops are closed. A new bridge was opened last year, "
    "and the trip to the city now takes less than an hour."
)


def refuse_ruin(model: Any, tokenizer: Any, method: Method) -> None:
    before = perplexity(model, tokenizer)
    with edited_inputs(model, tokenizer, method):
        after = perplexity(model, tokenizer)
    if after > 2 * before and before < len(tokenizer) / 10:  # an untrained model has nothing to lose
        raise InputError(
            f"{type(method).__name__} ruins this language model: on a plain text its perplexity goes from "
            f"{before:,.0f} to {after:,.0f}, so nothing is written. Try lp, oscar or hd"
        )


def perplexity(model: Any, tokenizer: Any) -> float:
    """That of a plain text. A masked model reads it once for each token, with that token masked."""
    ids = tokenizer(PLAIN_TEXT, return_tensors="pt")["input_ids"]
    ids = ids[:, : getattr(model.config, "max_position_embeddings", 512) - 2]
    with loading(type(model).__name__, "run"), torch.no_grad():
        if model.can_generate():
            return float(model(input_ids=ids, labels=ids).loss.exp())
        losses = [
            model(input_ids=ids.masked_fill(mask, tokenizer.mask_token_id), labels=ids.where(mask, -100)).loss
            for mask in torch.eye(ids.numel(), dtype=torch.bool)[1:-1]
        ]
        return float(torch.stack(losses).mean().exp())
