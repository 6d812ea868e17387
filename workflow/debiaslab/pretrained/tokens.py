"""The names of a model's tokens, and RoBERTa's tokenizer and embeddings as the pipeline reads them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from safetensors import SafetensorError, safe_open
from tokenizers import Tokenizer

from debiaslab.embedding import Array, Embedding
from debiaslab.errors import InputError
from debiaslab.pretrained.loading import read_json

SPACE_MARKS = "Ġ▁"  # byte-level BPE's and SentencePiece's
WORD_END = "</w>"  # CLIP, BioGPT and XLM mark this in place of a space
PIECE_MARK = "…"
# They have RoBERTa's special tokens and number their positions as it does.
ROBERTA_TYPES = ("roberta", "xlm-roberta", "camembert")


def require_roberta(folder: str | Path) -> None:
    config = read_json(Path(folder, "config.json"))
    kind = config.get("model_type") if isinstance(config, dict) else None
    if not kind:
        raise InputError(f"{folder} has no config.json that gives a model_type")
    if kind not in ROBERTA_TYPES:
        raise InputError(f"{folder} holds a model of type {kind}; only {', '.join(ROBERTA_TYPES)} can be fine-tuned")


def read_tokenizer(folder: str | Path) -> Callable[[Sequence[str]], list[list[int]]]:
    """A function from texts to token numbers. It adds no special token and no leading space."""
    tokenizer = _tokenizer(folder)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.encode_special_tokens = True  # `</s>` in a sentence is text

    def tokenize(texts: Sequence[str]) -> list[list[int]]:
        chunks = (texts[start : start + 10_000] for start in range(0, len(texts), 10_000))
        return [item.ids for chunk in chunks for item in tokenizer.encode_batch_fast(chunk, add_special_tokens=False)]

    return tokenize


def read_input_embeddings(folder: str | Path, *, spaced: bool = True) -> Embedding:
    """The word-embedding matrix of a RoBERTa saved in `folder`, read without torch."""
    path = Path(folder, "model.safetensors")
    try:
        with safe_open(path, framework="np") as file:
            names = [name for name in file.keys() if name.endswith("word_embeddings.weight")]  # noqa: SIM118
            matrix = file.get_tensor(names[0])
    except (SafetensorError, OSError, IndexError, TypeError) as error:
        raise InputError(f"{path}: cannot read float16 or float32 word embeddings from it ({error})") from None
    return token_embedding(_tokenizer(folder).get_vocab(), matrix, spaced=spaced)


def token_embedding(vocabulary: Mapping[str, int], matrix: Array, *, spaced: bool = True) -> Embedding:
    """Name the rows so that looking up a word finds the one token that is this word, or nothing.

    In running text a word follows a space, so `Ġhe` is named `he`, and the piece `he` is named `…he`. Without `spaced`,
    tokens keep their own names, so `he` finds the piece, as in the code that OSCaR's authors released.
    Where a vocabulary marks the ends of words, `he</w>` is named `he`, and the piece `he…`.

    >>> token_embedding({"he": 0, "Ġhe": 1}, [[1.0], [2.0]]).words
    ('…he', 'he')
    """
    token_of = {number: token for token, number in vocabulary.items()}
    tokens = [token_of.get(row, f"<unused-{row}>") for row in range(len(matrix))]
    if spaced and sum(token[:1] in SPACE_MARKS for token in tokens) > len(tokens) // 10:
        tokens = [token[1:] if token[1:] and token[0] in SPACE_MARKS else PIECE_MARK + token for token in tokens]
    elif spaced and sum(token.endswith(WORD_END) for token in tokens) > len(tokens) // 10:
        tokens = [token.removesuffix(WORD_END) if token.endswith(WORD_END) else token + PIECE_MARK for token in tokens]
    return Embedding(_without_clashes(tokens), matrix)


def _without_clashes(words: list[str]) -> list[str]:
    """SentencePiece may have both `▁…x` and `x`. Every row must keep its place."""
    first = dict(zip(reversed(words), range(len(words) - 1, -1, -1), strict=True))
    return [word if first[word] == row else f"{word}<{row}>" for row, word in enumerate(words)]


def _tokenizer(folder: str | Path) -> Tokenizer:
    path = Path(folder, "tokenizer.json")
    try:
        return Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises nothing narrower
        raise InputError(f"{path}: cannot read the tokenizer ({error})") from None
