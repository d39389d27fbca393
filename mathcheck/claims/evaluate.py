"""Terms to values, for a whole batch of samples of one shape at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from typing import NamedTuple

import numpy as np

from . import limits
from . import operations as op
from .errors import ClaimError, RangeError, Span
from .sizes import Letter, Shape, Size
from .terms import Model, Term
from .values import Array, Mask, Value, concatenate, exact

WAVES = 3
"""Sine waves in a random smooth function."""


class Fault(NamedTuple):
    """The samples on which a term has no value."""

    samples: Mask
    span: Span
    reason: str


@dataclass
class Frame:
    """Values for some named terms, and all that has been computed from them.

    A loop, a derivative or an average opens an inner frame with one more leading axis. Each term is
    computed once, in the outermost frame that settles its value.
    """

    model: Model
    sizes: dict[Letter, int]
    batch: tuple[int, ...]
    values: dict[Term, Value]
    faults: list[Fault] = field(default_factory=list)
    parent: "Frame | None" = None
    bound: Term | None = None

    def __call__(self, term: Term) -> Value:
        frame = self
        while frame.parent is not None and frame.bound not in term.free:
            frame = frame.parent
        if term not in frame.values:
            frame.values[term] = frame._compute(term)
        return frame.values[term]

    def _compute(self, term: Term) -> Value:
        assert term.run is not None, f"{term.name} has no value"
        args = [self, term] if term.lazy else [self(arg) for arg in term.args]
        rows, columns = self.shape(term.shape)
        if min(rows, columns) < 0:
            raise ClaimError(f"`{term.span.tex}` has a negative size{self.when()}.", term.span)
        self.reserve(rows * columns * (math.prod(self.batch) if term.free else 1), term.span)
        if rows > 25:
            # Products and factorisations of large matrices cost far more than their size.
            self.model.spend(rows * columns * rows // 25 * math.prod(self.batch), term.span)
        value = term.run(*args)
        if value.undefined:
            where, reason = value.undefined
            where = np.broadcast_to(where.any(axis=(-2, -1)), self.batch)
            self.faults.append(
                Fault(where.reshape(-1, self.batch[-1]).any(axis=0), term.span, reason)
            )
            return Value(value.data, value.slack)
        return value

    def reserve(self, numbers: int, span: Span) -> None:
        if numbers > limits.ARRAY:
            raise limits.array_too_large(span)
        self.model.spend(numbers + limits.STEP_WORK, span)

    def size(self, size: Size) -> int:
        return int(size.at(self.sizes))

    def shape(self, shape: Shape) -> tuple[int, int]:
        return int(shape[0].at(self.sizes)), int(shape[1].at(self.sizes))

    def when(self) -> str:
        sizes = ", ".join(f"{letter.name} = {size}" for letter, size in self.sizes.items())
        return f" when {sizes}" if sizes else ""

    def bind(
        self, term: Term, value: Value, axis: int | None = None, trial: bool = False
    ) -> "Frame":
        """An inner frame. At trial points, such as a derivative's, being undefined is no fault."""
        batch = self.batch if axis is None else (axis, *self.batch)
        limits.enforce(len(batch) - 1, limits.LOOP_NESTING, "loops inside one another", term.span)
        self.reserve(math.prod(batch), term.span)
        faults = [] if trial else self.faults
        return Frame(self.model, self.sizes, batch, {term: value}, faults, self, term)

    def fix(self, index: Term, number: int) -> "Frame":
        """An inner frame in which shapes may depend on the index."""
        frame = self.bind(index, exact(number))
        frame.sizes = self.sizes | {index.detail: number}
        return frame

    def leading(self, array: Array) -> Array:
        """A stack of matrices, with its first axis moved out beyond this frame's axes."""
        return array.reshape(
            len(array), *[1] * (len(self.batch) + 3 - array.ndim), *array.shape[1:]
        )

    def spread(self, term: Term) -> Value:
        """The term's value with this frame's own axis in full, even if it is constant along it."""
        value = self(term)
        shape = (1,) * (len(self.batch) + 2 - value.data.ndim) + value.data.shape
        if shape == value.data.shape and shape[0] == self.batch[0]:
            return value
        return value.map(lambda array: np.broadcast_to(array, (self.batch[0], *shape[1:])))

    def subset(self, keep: Array) -> "Frame":
        """This outermost frame, cut down to some of its samples."""

        def kept(array: Array) -> Array:
            return array[keep] if array.shape[:-2] == self.batch else array

        values = {term: value.map(kept) for term, value in self.values.items()}
        faults = [fault._replace(samples=fault.samples[keep]) for fault in self.faults]
        return Frame(self.model, self.sizes, (len(keep),), values, faults)


def constant(frame: Frame, term: Term) -> Value:
    """A matrix that `detail` makes from its shape."""
    return exact(term.detail(frame.shape(term.shape)))


def dimension(frame: Frame, term: Term) -> Value:
    return exact(frame.sizes[term.detail])


def matrix_power(frame: Frame, term: Term) -> Value:
    exponent = frame.size(term.detail)
    limits.enforce(abs(exponent), limits.LOOP, "for the power of a matrix", term.span)
    frame.model.spend(limits.STEP_WORK * exponent.bit_length(), term.span)
    return op.matrix_power(frame(term.args[exponent < 0]), abs(exponent))


def substitute(frame: Frame, term: Term) -> Value:
    """The body of a defined function, with its parameters (`detail`) set to the arguments."""
    body, *args = term.args
    inner = frame
    for parameter, arg in zip(term.detail, args):
        inner = inner.bind(parameter, frame(arg))
    return inner(body)


def _out_of_range(frame: Frame, term: Term, index: int, first: int, last: int) -> ClaimError:
    return RangeError(
        f"The index in `{term.span.tex}` reaches {index}{frame.when()}, but it must run from "
        f"{first} "
        f"to {last}. Correct the index, or add a hypothesis on the sizes.",
        term.span,
    )


def pick(frame: Frame, term: Term) -> Value:
    """One row or column. `detail` holds the axis and the number from which it is counted."""
    source, index = map(frame, term.args)
    axis, first = term.detail[0], frame.size(term.detail[1])
    length = source.data.shape[axis]
    sure = np.isfinite(index.slack)
    at = np.where(sure, np.rint(index.data.real) - first, 0)
    if at.min() < 0 or at.max() >= length:
        worst = at.min() if at.min() < 0 else at.max()
        raise _out_of_range(frame, term, int(worst) + first, first, first + length - 1)
    if at.size == 1:
        part = slice(int(at.item()), int(at.item()) + 1)
        value = source.map(lambda array: array[..., part, :] if axis == -2 else array[..., part])
    else:
        where = (*np.indices(source.data.shape[:-2], sparse=True), at[..., 0, 0].astype(int))
        value = source.map(
            lambda array: array.swapaxes(axis, -2)[where][..., None, :].swapaxes(axis, -2)
        )
    return value.unsure(~sure)


def cut(frame: Frame, term: Term) -> Value:
    """A slice with both ends included. `detail` holds the axis and the ends."""
    source, axis = frame(term.args[0]), term.detail[0]
    first, last = frame.shape(term.detail[1:])
    if first < 1 or last > source.data.shape[axis]:
        raise _out_of_range(frame, term, first if first < 1 else last, 1, source.data.shape[axis])
    return source.map(
        lambda array: array.swapaxes(axis, -1)[..., first - 1 : last].swapaxes(axis, -1)
    )


def reshape(frame: Frame, term: Term) -> Value:
    shape = frame.shape(term.shape)
    return frame(term.args[0]).map(lambda array: array.reshape(array.shape[:-2] + shape))


def smooth(weights: Value, *args: Value) -> Value:
    """A random function: for each entry of the result, an affine part and a few sine waves."""
    x = concatenate([exact(1), *map(op.vec, args)], -2)
    width = x.data.shape[-2] + 1
    table = weights.data.reshape(*weights.data.shape[:-2], -1, width)
    phases = op.matmul(exact(table[..., 1:]), x)
    heights = table[..., :1]
    straight = (np.arange(table.shape[-2]) % (WAVES + 1) == 0)[:, None]
    parts = Value(
        heights * np.where(straight, phases.data, np.sin(phases.data)),
        np.abs(heights) * phases.slack,
    )
    return parts.map(lambda a: a.reshape(*a.shape[:-2], -1, WAVES + 1).sum(axis=-1, keepdims=True))


class Loop(NamedTuple):
    """An index that takes `length` values from `first`, in steps of 1 or -1."""

    counter: Term
    first: Size
    length: Size
    step: int
    combine: Callable[[Value], Value]
    """Folds the terms, which lie along the leading axis."""


def loop(frame: Frame, term: Term) -> Value:
    index, first, length, step, combine = term.detail
    body, count = term.args[0], max(0, frame.size(length))
    limits.enforce(count, limits.LOOP, "terms in a sum, product or ellipsis", term.span)
    if not count:
        return combine(exact(np.zeros((0, *frame.shape(body.shape)))))
    numbers = float(frame.size(first)) + step * np.arange(count)
    frame.reserve(count * math.prod(frame.shape(body.shape) + frame.batch), term.span)
    if combine is multiplied:
        frame.model.spend(count * limits.STEP_WORK, term.span)
    if index.detail.shapes:
        terms = [frame.fix(index, int(number))(body) for number in numbers]
        return combine(
            concatenate([value.map(lambda a: frame.leading(a[None])) for value in terms], 0)
        )
    return combine(
        frame.bind(index, exact(frame.leading(numbers[:, None, None])), count).spread(body)
    )


def summed(terms: Value) -> Value:
    return terms.map(lambda array: array.sum(axis=0))


def multiplied(terms: Value) -> Value:
    if not len(terms.data):
        return exact(np.eye(terms.data.shape[-1]))
    return reduce(op.matmul, map(Value, terms.data, terms.slack))


def stacked(terms: Value) -> Value:
    count, *batch, rows, columns = terms.data.shape
    return terms.map(lambda array: np.moveaxis(array, 0, -3).reshape(*batch, count * rows, columns))


def side_by_side(terms: Value) -> Value:
    return op.transpose(stacked(op.transpose(terms)))


def blocks(frame: Frame, term: Term) -> Value:
    """The arguments joined along the axis in `detail`."""
    return concatenate([frame(arg) for arg in term.args], term.detail)
