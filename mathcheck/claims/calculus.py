"""Derivatives by finite differences and averages by quadrature, each with an error estimate."""

import math
from functools import cache

import numpy as np

from .evaluate import Frame
from .terms import Term
from .values import ROUNDING, Array, Value, exact, known, largest

STEP = 2.0**-10
OFFSETS = np.array([1, -1, 2, -2, 4, -4])
FIVE_POINT = np.array([8, -8, -1, 1, 0, 0]) / 12
DOUBLE_STEP = np.array([0, 0, 8, -8, -1, 1]) / 24
KINK = np.array([4, 4, -5, -5, 1, 1]) / 24
"""Cancels a constant and a parabola, but not a corner such as that of |x|."""
LARGEST_SPHERE = 3
RULES = {2: (128, 98, 86), 3: (17, 14, 12)}
"""The order of the rule that gives an average, then of two that estimate its error."""
WORKED_EXAMPLE = 4
"""How many times higher the orders are when there is only one sample to integrate."""


def derivative(frame: Frame, term: Term) -> Value:
    """Differentiate `body` by each entry of `target`, which is all or part of the variable."""
    body, target, variable = term.args
    centre, point = frame(body), frame(variable)
    shape = point.data.shape[-2:]
    entries = math.prod(shape)
    frame.reserve(entries * entries * math.prod(frame.batch), term.span)
    basis = exact(frame.leading(np.eye(entries).reshape(entries, *shape)))
    # The target, evaluated on a basis, shows which entries of the variable it selects.
    selection = frame.bind(variable, basis, entries).spread(target).data
    *batch, rows, columns = selection.shape[1:]
    directions = np.moveaxis(selection.reshape(entries, *batch, -1), (0, -1), (-1, 0))
    moves = np.multiply.outer(STEP * OFFSETS, directions).reshape(-1, *batch, *shape)
    frame.reserve(len(moves) * entries * math.prod(frame.batch), term.span)
    moved = point.data + moves
    inner = frame.bind(
        variable, Value(moved, point.slack + ROUNDING * np.abs(moved)), len(moves), trial=True
    )
    nearby = inner.spread(body).map(lambda a: a.reshape(len(OFFSETS), rows, columns, *a.shape[1:]))
    slope, coarse, kink = (
        np.tensordot(np.stack([FIVE_POINT, DOUBLE_STEP, KINK]), nearby.data, 1) / STEP
    )
    slack = np.abs(slope - coarse) + np.abs(kink) + nearby.slack.max(axis=0) / STEP

    def laid_out(array: Array) -> Array:
        array = np.moveaxis(array, (0, 1), (-4, -2))
        return array.reshape(*array.shape[:-4], rows * array.shape[-3], columns * array.shape[-1])

    result = Value(slope, slack).map(laid_out)
    rough = largest(result.slack) > 1e-3 * (
        largest(np.abs(result.data)) + largest(np.abs(centre.data)) + 1
    )
    return result.unsure(rough | ~known(centre))


def _rule(dimension: int, order: int) -> tuple[Array, Array]:
    """The trapezoid rule round the circle, times Gauss-Legendre in height for the sphere."""
    around = order * (dimension - 1)
    angles = 2 * np.pi * (np.arange(around) + 0.5) / around
    nodes, weights = np.stack([np.cos(angles), np.sin(angles)], axis=1), np.ones(around)
    if dimension == 3:
        heights, height_weights = np.polynomial.legendre.leggauss(order)
        rings = np.multiply.outer(np.sqrt(1 - heights**2), nodes).reshape(-1, 2)
        nodes, weights = np.c_[rings, heights.repeat(around)], height_weights.repeat(around)
    # Each rule is turned its own way, so that none lines up with the axes or with another.
    turn = np.linalg.qr(np.random.default_rng(order).standard_normal((dimension, dimension))).Q
    return nodes @ turn, weights / weights.sum()


@cache
def _rules(dimension: int, refinement: int) -> tuple[Array, Array]:
    """The nodes of all the rules, and for each rule a row of weights."""
    if dimension == 1:
        return np.array([[1.0], [-1.0]]), np.full((3, 2), 0.5)
    nodes, weights = zip(*(_rule(dimension, refinement * order) for order in RULES[dimension]))
    owner = np.repeat(np.arange(len(nodes)), [len(rule) for rule in nodes])
    return np.concatenate(nodes), np.concatenate(weights) * (
        owner == np.arange(len(nodes))[:, None]
    )


def expectation(frame: Frame, term: Term) -> Value:
    """The average of the body over a unit vector. `detail` holds the vector and its length."""
    vector, length = term.detail
    sampled = any(name.run is None for name in term.free)
    nodes, weights = _rules(frame.size(length), 1 if sampled else WORKED_EXAMPLE)
    points = frame.leading(nodes[..., None])
    inner = frame.bind(
        vector, Value(points, np.full(points.shape, ROUNDING)), len(nodes), trial=True
    )
    values = inner.spread(term.args[0])
    averages = np.tensordot(weights, values.data, 1)
    error = largest(np.abs(averages - averages[0]).sum(axis=0))
    return Value(averages[0], error + np.tensordot(weights[0], values.slack, 1))
