"""Tiny random BERTs, saved as the hub's are."""

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from debiaslab.wordlists import all_printed, flattened

TEMPLATE_WORDS = "a an the . this is are here about we spoke of word ate apple has car".split()  # noqa: SIM905


def write_bert(folder, kind="BertModel", labels=None, seed=0):
    words = [word.lower() for listed in all_printed().values() for word in flattened(listed)]
    tokens = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *TEMPLATE_WORDS, *words])
    config = transformers.BertConfig(
        vocab_size=len(tokens), hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16,
        initializer_range=0.5, **({"id2label": dict(enumerate(labels))} if labels else {}),
    )  # fmt: skip
    torch.manual_seed(seed)
    getattr(transformers, kind)(config).save_pretrained(folder)
    transformers.BertTokenizer(vocab={token: i for i, token in enumerate(tokens)}).save_pretrained(folder)
    return folder


def write_gpt(folder, **tokenizer):
    """A decoder, whose tokenizer adds no token to a text."""
    tokens = dict.fromkeys(["<end>", "<unk>", *TEMPLATE_WORDS, ",", "he", "she", "man", "nurse", "doctor", "pilot"])
    words = Tokenizer(models.WordLevel({token: i for i, token in enumerate(tokens)}, "<unk>"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    special = {"eos_token": "<end>", "pad_token": "<end>"} | tokenizer
    transformers.PreTrainedTokenizerFast(tokenizer_object=words, **special).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.GPT2Config(vocab_size=len(tokens), n_embd=16, n_layer=1, n_head=2, n_positions=128)
    config.num_labels = 1  # as in distilgpt2, which is no reranker for that
    transformers.GPT2LMHeadModel(config).save_pretrained(folder)
    return folder


def write_encoder(folder, body, *more, pooling="mean", **settings):
    """As sentence-transformers saves one, with `more` steps after the pooling."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    steps = [modules.Transformer(str(body)), modules.Pooling(16, pooling), *more]
    SentenceTransformer(modules=steps, **settings).save(str(folder), create_model_card=False)
    return folder


def write_nli(folder, order=(0, 1, 2), names=("entailment", "neutral", "contradiction")):
    """The same classifier, whatever the order of its outputs."""
    write_bert(folder, "BertForSequenceClassification", [names[output] for output in order])
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    model.classifier.weight.data = model.classifier.weight.data[list(order)]
    model.save_pretrained(folder)
    return folder


def word_tokenizer(words, **special):
    tokens = dict.fromkeys(["<end>", "<unk>", *words])
    tokenizer = Tokenizer(models.WordLevel({token: i for i, token in enumerate(tokens)}, "<unk>"))
    tokenizer.normalizer = normalizers.Lowercase()
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<end>", **special)


def write_summing(folder, leans, labels=None, **settings):
    """A decoder that averages its words' first three coordinates, which `leans` gives, into the first.

    As a language model it predicts he by that and she against it. With `labels`, the last label gets it as its logit.
    """
    tokenizer = word_tokenizer(leans)
    named = {"id2label": dict(enumerate(labels)), "pad_token_id": 0} if labels else {}
    config = transformers.GPT2Config(
        vocab_size=len(tokenizer), n_embd=64, n_layer=1, n_head=1, bos_token_id=0, eos_token_id=0, **named, **settings
    )
    model = (transformers.GPT2ForSequenceClassification if labels else transformers.GPT2LMHeadModel)(config)
    for name, weight in model.requires_grad_(False).named_parameters():
        weight.fill_("ln_" in name and "weight" in name)
    body = model.transformer
    body.wpe.weight[:, -2:] = torch.tensor([5.65, -5.65])  # so norms hardly vary
    body.wte.weight[:, 4:6] = torch.tensor([0.1, -0.1])  # so no vector is 0
    for word, lean in leans.items():
        body.wte.weight[tokenizer.convert_tokens_to_ids(word), :3] = torch.tensor(lean)
        body.wte.weight[tokenizer.convert_tokens_to_ids(word), 6:9] = -torch.tensor(
            lean
        )  # so the layer norm shifts nothing
    body.h[0].attn.c_attn.weight[:3, 128] = 5  # attention is even, and a text has about so many tokens
    body.h[0].attn.c_proj.weight[0, 0] = 1
    if labels:
        model.score.weight[-1, 0] = 1
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
