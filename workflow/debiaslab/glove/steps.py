"""The compiled updates of GloVe and GN-GloVe, one record after another.

`table` holds the word vectors and below them the context vectors, each with its bias as a last column.
Each function gives the loss of its records, ½ f(X) (w·w̃ + b + b̃ − log X)², as it was before each update.
"""

import numpy as np
from numba import njit

from debiaslab.embedding import Array

ALPHA = np.float32(0.75)
# Without these the loops over a vector are not turned into SIMD instructions.
compiled = njit(nogil=True, fastmath=True, error_model="numpy")


@compiled
def glove_steps(records: Array, table: Array, squares: Array, x_max: np.float32, rate: np.float32) -> float:
    """AdaGrad as in Stanford's trainer: the rate is inside the `squares`, and the biases have a rate of 1."""
    loss, words, bias = 0.0, len(table) // 2, table.shape[1] - 1
    for record in records:
        word, context = table[record.word], table[words + record.context]
        word_squares, context_squares = squares[record.word], squares[words + record.context]
        error, weight = _error(word, context, record.count, x_max)
        loss += 0.5 * float(weight) * float(error) ** 2
        gradient = weight * error
        for k in range(bias):
            word_step, context_step = rate * gradient * context[k], rate * gradient * word[k]
            word[k] -= word_step / np.sqrt(word_squares[k])
            context[k] -= context_step / np.sqrt(context_squares[k])
            word_squares[k] += word_step * word_step
            context_squares[k] += context_step * context_step
        word[bias] -= gradient / np.sqrt(word_squares[bias])
        context[bias] -= gradient / np.sqrt(context_squares[bias])
        word_squares[bias] += gradient * gradient
        context_squares[bias] += gradient * gradient
    return loss


@compiled
def gender_neutral_steps(
    records: Array, table: Array, sides: Array, direction: Array, x_max: np.float32, rate: np.float32, pull: np.float32
) -> float:
    """Plain SGD. `sides` is 1 for a male seed word, −1 for a female one and 0 for the rest. `pull` is the rate × λ."""
    loss, words, bias = 0.0, len(table) // 2, table.shape[1] - 1
    for record in records:
        word, context = table[record.word], table[words + record.context]
        error, weight = _error(word, context, record.count, x_max)
        loss += 0.5 * float(weight) * float(error) ** 2
        step = rate * weight * error
        for k in range(bias):
            word[k], context[k] = word[k] - step * context[k], context[k] - step * word[k]
        word[bias] -= step
        context[bias] -= step
        _confine_gender(word, sides[record.word], direction, pull)
        _confine_gender(context, sides[record.context], direction, pull)
    return loss


@compiled
def _error(word: Array, context: Array, count: np.float32, x_max: np.float32) -> tuple[np.float32, np.float32]:
    """And its weight, f(X)."""
    bias = len(word) - 1
    weight = (count / x_max) ** ALPHA if count < x_max else np.float32(1)
    return _dot(word, context, bias) + word[bias] + context[bias] - np.log(count), weight


@compiled
def _confine_gender(vector: Array, side: np.float32, direction: Array, pull: np.float32) -> None:
    """A seed word's last coordinate moves to its side. Any other word's first ones move away from the direction."""
    last, one = len(direction), np.float32(1)
    shrink = np.float32(0) if side else (pull + pull) * _dot(vector, direction, last)
    for k in range(last):
        vector[k] = min(max(vector[k] - shrink * direction[k], -one), one)
    vector[last] = min(max(vector[last] + side * pull, -one), one)


@compiled
def _dot(first: Array, second: Array, length: int) -> np.float32:
    total = np.float32(0)
    for k in range(length):
        total += first[k] * second[k]
    return total
