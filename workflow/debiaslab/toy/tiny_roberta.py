"""A tiny random RoBERTa whose word embeddings are the toy vectors."""

import shutil
import tempfile
from pathlib import Path

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import RobertaConfig, RobertaModel

from debiaslab.embedding import Embedding
from debiaslab.io.atomic import atomic


def write_roberta(embedding: Embedding, folder: Path) -> None:
    tokens = ["<s>", "<pad>", "</s>", "<unk>", "A", "An", "the", *(f"Ġ{word}" for word in embedding.words)]
    tokenizer = Tokenizer(models.WordLevel({token: i for i, token in enumerate(tokens)}, unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    config = RobertaConfig(
        vocab_size=len(tokens),
        hidden_size=embedding.dim,
        num_hidden_layers=1,
        num_attention_heads=4,
        intermediate_size=128,
        max_position_embeddings=514,
        type_vocab_size=1,
        initializer_range=0.1,  # with the usual 0.02, the state of <s> would hardly depend on the text
    )
    torch.manual_seed(0)
    model = RobertaModel(config, add_pooling_layer=False)
    model.get_input_embeddings().weight.data[-len(embedding) :] = torch.tensor(embedding.vectors)
    with tempfile.TemporaryDirectory() as scratch:
        model.save_pretrained(scratch)
        tokenizer.save(f"{scratch}/tokenizer.json")
        for file in Path(scratch).iterdir():
            with atomic(folder / file.name) as partial:
                shutil.copyfile(file, partial)
