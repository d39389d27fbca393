"""The arithmetic of values, in tables: a new function or norm is one entry."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from .values import (
    CLEAR,
    ROUNDING,
    Array,
    Value,
    anywhere,
    cleaned,
    exact,
    known,
    largest,
    real,
    total,
)

CLEAR_SINGULAR_VALUE = 1e-5
SMALLEST_EXPONENT = -138.0


def identity(shape: tuple[int, int]) -> Array:
    return np.eye(*shape)


def same(a: Value) -> Value:
    return a


def add(a: Value, b: Value) -> Value:
    return Value(a.data + b.data, a.slack + b.slack)


def sum_of_entries(a: Value) -> Value:
    return a.map(total)


def negate(a: Value) -> Value:
    return Value(-a.data, a.slack)


def subtract(a: Value, b: Value) -> Value:
    return Value(a.data - b.data, a.slack + b.slack)


def _bilinear(product: Callable[[Array, Array], Array], a: Value, b: Value) -> Value:
    slack = product(np.abs(a.data) + a.slack, b.slack) + product(a.slack, np.abs(b.data))
    return Value(product(a.data, b.data), slack)


def _kronecker(a: Array, b: Array) -> Array:
    blocks = a[..., :, None, :, None] * b[..., None, :, None, :]
    *batch, m, p, n, q = blocks.shape
    return blocks.reshape(*batch, m * p, n * q)


multiply = partial(_bilinear, np.multiply)
matmul = partial(_bilinear, np.matmul)


def transpose(a: Value) -> Value:
    return Value(a.data.mT, a.slack.mT)


def reciprocal(a: Value) -> Value:
    """Only an exact zero is undefined, since a number lost in its slack may merely be small."""
    data = 1 / a.data
    result = Value(data, 2 * a.slack * np.abs(data) * np.abs(data))
    result = result.unsure(np.abs(a.data) <= CLEAR * a.slack)
    return result.undefined_at((a.data == 0) & known(a), "it divides by zero")


def power(base: Value, exponent: Value) -> Value:
    p = exponent.data.real
    whole = np.abs(p - np.rint(p)) <= exponent.slack
    p = np.where(whole, np.rint(p), p)
    size = np.abs(base.data)
    negative = ~whole & (base.data.real < 0) & (base.data.imag == 0)
    data = np.where(negative, size, base.data) ** p
    slack = np.abs((size + base.slack) ** p - size**p) + 0 * base.slack
    slack = slack + np.abs(data) * (ROUNDING + exponent.slack * np.abs(np.log(size + (size == 0))))
    lost = size <= CLEAR * base.slack
    result = Value(data, slack + 2 * negative * np.abs(data)).unsure(
        (lost & (p < 0)) | real(exponent)[1]
    )
    undefined = ((negative & ~lost) | ((size == 0) & (p < 0))) & np.isfinite(
        base.slack + exponent.slack
    )
    return result.undefined_at(undefined, "it divides by zero or takes a root of a negative number")


def inverse(a: Value) -> Value:
    """Conditioning is judged entry by entry, so a badly scaled matrix is not called singular."""
    unit = np.eye(a.data.shape[-1])
    data = cleaned(a)
    singular = (np.linalg.slogdet(data).sign == 0)[..., None, None]
    result = np.linalg.inv(np.where(singular, unit, data))
    size = np.abs(result)
    drift = a.slack @ size
    slack = 2 * size @ (drift + 10 * np.abs(unit - data @ result))
    doubt = np.einsum("...ii", drift)[..., None, None]
    value = Value(result, slack).unsure(singular | ~(doubt < 0.1))
    hopeless = (doubt > 1e6) & (largest(a.slack) < 1e-6 * largest(np.abs(data)))
    return value.undefined_at((singular | hopeless) & known(a), "the matrix is singular")


def matrix_power(a: Value, exponent: int) -> Value:
    """For an exponent of at least zero, by repeated squaring."""
    if exponent < 2:
        return a if exponent else exact(np.eye(a.data.shape[-1]))
    square = matrix_power(matmul(a, a), exponent // 2)
    return matmul(square, a) if exponent % 2 else square


def determinant(a: Value) -> Value:
    """The slack comes from Hadamard's bound, the product of the columns' lengths."""
    lengths = np.linalg.norm(a.data, axis=-2)
    slack = (lengths + a.slack.sum(axis=-2)).prod(axis=-1) - lengths.prod(axis=-1)
    return Value(np.linalg.det(a.data)[..., None, None], slack[..., None, None])


def _significant(a: Value, singular_values: Array) -> tuple[Array, Array]:
    """Which singular values (a row) are not zero, and where that is too close to call."""
    noise = total(a.slack) / max(1, min(a.data.shape[-2:]))
    clear = singular_values > np.maximum(
        CLEAR * noise, CLEAR_SINGULAR_VALUE * largest(singular_values)
    )
    return clear, anywhere(~clear & (singular_values > noise)) | ~known(a)


def rank(a: Value) -> Value:
    clear, doubtful = _significant(a, np.linalg.svdvals(cleaned(a))[..., None, :])
    return exact(total(clear)).unsure(doubtful)


def _spectral(build: Callable[[Array, Array, Array], Array], a: Value) -> Value:
    """`build(U, 1/σ, Vᴴ)` from the compact SVD, with zeros in place of the dropped columns of U."""
    left, singular_values, right = np.linalg.svd(cleaned(a), full_matrices=False)
    clear, doubtful = _significant(a, singular_values[..., None, :])
    reciprocals = np.where(clear, 1 / singular_values[..., None, :], 0)
    data = build(left * clear, reciprocals, right)
    slack = (ROUNDING + 4 * total(a.slack) * largest(reciprocals)) * largest(np.abs(data))
    return Value(data, np.broadcast_to(slack, data.shape)).unsure(doubtful)


pseudoinverse = partial(
    _spectral, lambda left, inverses, right: ((left * inverses) @ right).conj().mT
)
# A subspace is held as its orthogonal projector.
column_space = partial(_spectral, lambda left, inverses, right: left @ left.conj().mT)


def complement(projector: Value) -> Value:
    return subtract(exact(np.eye(projector.data.shape[-1])), projector)


def null_space(a: Value) -> Value:
    return complement(column_space(Value(a.data.conj().mT, a.slack.mT)))


def trace(a: Value) -> Value:
    return a.map(lambda array: np.einsum("...ii", array)[..., None, None])


def _diagonal(a: Value) -> Value:
    return a.map(lambda array: np.diagonal(array, axis1=-2, axis2=-1)[..., None])


def _diagonal_matrix(a: Value) -> Value:
    return a.map(lambda array: array * np.eye(max(array.shape[-2:])))


def vec(a: Value) -> Value:
    *batch, rows, columns = a.data.shape
    return a.map(lambda array: array.mT.reshape(*batch, rows * columns, 1))


def _entrywise(function: Callable[[Array], Array], low: float, high: float, a: Value) -> Value:
    """The slack is how far the function moves when its argument moves by its own slack."""
    a, imaginary = real(a)
    data, below, above = (
        function(np.clip(a.data + move, low, high)) for move in (0, -a.slack, a.slack)
    )
    slack = np.abs(below - data) + np.abs(above - data) + ROUNDING * np.abs(data) + 0 * a.slack
    outside = (a.data < low - CLEAR * a.slack) | (a.data > high + CLEAR * a.slack)
    pole = (a.data == low) & np.isinf(data) & np.isfinite(a.slack)
    return Value(data, slack).undefined_at(
        imaginary | outside | pole, "its argument is outside the domain"
    )


def _exponential(a: Value) -> Value:
    """Results too small to multiply safely are held at a floor, with a slack to match."""
    tiny = a.data.real < SMALLEST_EXPONENT
    data = np.exp(np.where(tiny, SMALLEST_EXPONENT, a.data))
    return Value(data, np.abs(data) * (np.expm1(a.slack) + ROUNDING + tiny))


def extreme(pick: Callable[..., Array], a: Value) -> Value:
    a, imaginary = real(a)
    if 0 in a.data.shape[-2:]:
        return exact(0).undefined_at(np.ones((1, 1), dtype=bool), "there is nothing to choose from")
    result = Value(pick(a.data, axis=(-2, -1), keepdims=True), largest(a.slack))
    return result.undefined_at(anywhere(imaginary), "complex numbers have no order")


def closest(a: Value, options: Value) -> Value:
    """The entry of a row that is nearest to a number."""
    distances = np.abs(options.data - a.data)
    chosen = np.arange(distances.shape[-1]) == distances.argmin(axis=-1, keepdims=True)
    return options.map(lambda array: total(array * chosen))


def _monotone(norm: Callable[[Array], Array], a: Value) -> Value:
    size = np.abs(a.data)
    data = norm(size)
    return Value(data, norm(size + a.slack) - data + ROUNDING * data)


def p_norm(a: Value, p: Value) -> Value:
    def norm(size: Array) -> Array:
        unit = largest(size) + (largest(size) == 0)
        return unit * total((size / unit) ** p.data.real) ** (1 / p.data.real)

    data, slack, _ = _monotone(norm, a)
    result = Value(data, slack + data * p.slack / p.data.real**2)
    return result.undefined_at(p.data.real <= 0, "p is not positive")


def _count_non_zero(a: Value) -> Value:
    size = np.abs(a.data)
    clear = size > CLEAR * a.slack
    return exact(total(clear)).unsure(anywhere(~clear & (size > a.slack)) | ~known(a))


def _of_singular_values(combine: Callable[[Array], Array], a: Value) -> Value:
    return Value(combine(np.linalg.svdvals(cleaned(a))[..., None]), total(a.slack))


def _on(
    function: Callable[[Array], Array], low: float = -np.inf, high: float = np.inf
) -> "Function":
    return Function("any", "same", partial(_entrywise, function, low, high))


class Function(NamedTuple):
    takes: Literal["any", "square", "vector", "subspace"]
    gives: Literal["same", "number", "count", "vec", "diagonal", "square", "range", "null"]
    run: Callable[[Value], Value]


# A name may have several readings. The first whose `takes` fits the declared shape is used.
FUNCTIONS: dict[str, list[Function]] = {
    "tr": [Function("square", "number", trace)],
    "det": [Function("square", "number", determinant)],
    "rank": [Function("any", "count", rank)],
    "dim": [Function("subspace", "count", trace)],
    "vec": [Function("any", "vec", vec)],
    "diag": [
        Function("vector", "square", _diagonal_matrix),
        Function("square", "diagonal", _diagonal),
    ],
    "exp": [Function("any", "same", _exponential)],
    "log": [_on(np.log, low=0)],
    "sqrt": [_on(np.sqrt, low=0)._replace(takes="vector")],
    "sin": [_on(np.sin)],
    "cos": [_on(np.cos)],
    "tan": [_on(np.tan)],
    "sinh": [_on(np.sinh)],
    "cosh": [_on(np.cosh)],
    "tanh": [_on(np.tanh)],
    "arcsin": [_on(np.arcsin, -1, 1)],
    "arccos": [_on(np.arccos, -1, 1)],
    "arctan": [_on(np.arctan)],
    r"\mathcal{R}": [Function("any", "range", column_space)],
    r"\mathcal{N}": [Function("any", "null", null_space)],
}

euclidean_norm = partial(_monotone, lambda size: np.sqrt(total(size * size)))
VECTOR_NORMS: dict[str, Callable[[Value], Value]] = {
    "": euclidean_norm,
    "0": _count_non_zero,
    "1": partial(_monotone, total),
    "2": euclidean_norm,
    "F": euclidean_norm,
    r"\infty": partial(_monotone, largest),
}
MATRIX_NORMS: dict[str, Callable[[Value], Value]] = {
    "1": partial(_monotone, lambda size: largest(size.sum(axis=-2, keepdims=True))),
    "2": partial(_of_singular_values, largest),
    "F": euclidean_norm,
    "*": partial(_of_singular_values, total),
    r"\infty": partial(_monotone, lambda size: largest(size.sum(axis=-1, keepdims=True))),
}
kronecker = partial(_bilinear, _kronecker)
COUNTING = (rank, pseudoinverse, column_space, null_space, _count_non_zero)
"""The operations that must tell a small number from zero."""


SATURATING = (power, p_norm, *(FUNCTIONS[name][0].run for name in ("exp", "sinh", "cosh", "tanh")))
"""The operations that overflow, or round to their limit, on arguments of a few hundred."""


def absolute(a: Value) -> Value:
    return Value(np.abs(a.data), a.slack)
