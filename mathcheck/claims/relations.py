"""Whether a link holds on each sample, fails on it, or is too close to call."""

from collections.abc import Callable
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from . import matrices
from . import operations as op
from .evaluate import Frame
from .terms import Link
from .values import CLEAR, MATRIX, Array, Mask, Value, cleaned, exact, largest, real, total

VAGUE = 1e-2
"""Sides whose slack is beyond this share of their size (or of 1) agree with anything."""
DISTANT_RIVALS = 24
RIVAL_STEPS = np.repeat([0.3, 1e-2, 1e-4, 1e-6], 3)


class Judgement(NamedTuple):
    """One flag for each sample. Where neither of the first two is set, it is discarded."""

    holds: Mask
    fails: Mask
    suspect: Mask = np.False_
    """Beyond the slack but not clearly so. A true claim seldom lands here."""
    rival: Array | None = None
    """For an optimum, the best other point found."""

    def also(self, other: "Judgement") -> "Judgement":
        return Judgement(
            self.holds & other.holds, self.fails | other.fails, self.suspect | other.suspect
        )


def _at_most(excess: Array, left: Value, right: Value) -> Judgement:
    """Whether `excess` is at most zero in every entry."""
    slack = left.slack + right.slack
    within = excess <= slack
    holds = within.all(axis=MATRIX)
    if not slack.max(initial=0) <= VAGUE:
        size = np.maximum(1, largest(np.abs(left.data) + np.abs(right.data)))
        sharp = ((slack <= VAGUE * size) | (excess < -slack)) & np.isfinite(slack + size)
        holds = holds & sharp.all(axis=MATRIX)
    if holds.all():
        return Judgement(holds, ~holds)
    fails = ((excess > CLEAR * slack) & np.isfinite(excess)).any(axis=MATRIX)
    return Judgement(holds, fails, (excess > slack).any(axis=MATRIX) & ~fails)


def equal(left: Value, right: Value) -> Judgement:
    return _at_most(np.abs(left.data - right.data), left, right)


def unequal(left: Value, right: Value) -> Judgement:
    """Only an exact tie fails, since a gap within the slack may be real, as in exp(-50) > 0."""
    gap = op.subtract(left, right)
    tied = (gap.data == 0) & np.isfinite(gap.slack)
    return Judgement(equal(left, right).fails, tied.all(axis=MATRIX))


def _is_real(value: Value) -> Judgement:
    imaginary = real(value)[1].any(axis=MATRIX)
    return Judgement(~imaginary, imaginary)


def at_most(left: Value, right: Value) -> Judgement:
    gap = op.subtract(left, right)
    return _at_most(gap.data.real, left, right).also(_is_real(gap))


def less(left: Value, right: Value) -> Judgement:
    """Entry by entry, with the same view of ties as `unequal`."""
    gap = op.subtract(right, left)
    holds = (gap.data.real > CLEAR * gap.slack).all(axis=MATRIX)
    tied = ((gap.data == 0) & np.isfinite(gap.slack)).any(axis=MATRIX)
    weak = at_most(left, right)
    return Judgement(holds & weak.holds, tied | weak.fails, weak.suspect)


def _loewner(order: Callable[[Value, Value], Judgement], left: Value, right: Value) -> Judgement:
    gap = op.subtract(right, left)
    lowest = np.linalg.eigvalsh(cleaned(gap))[..., :1, None]
    return order(exact(0), Value(lowest, total(gap.slack))).also(equal(gap, op.transpose(gap)))


def _within(part: Value, projector: Value) -> Judgement:
    return equal(op.matmul(projector, part), part)


def _rounds_to(value: Value, decimal: Value, half_unit: Array) -> Judgement:
    judgement = _at_most(np.abs(value.data - decimal.data) - half_unit, value, decimal)
    return judgement._replace(holds=judgement.holds & (value.slack < half_unit).all(axis=MATRIX))


def _orthonormal(a: Value) -> Judgement:
    return equal(op.matmul(op.transpose(a), a), exact(np.eye(a.data.shape[-1])))


Comparison = Callable[[Value, Value], Judgement]
COMPARISONS: dict[str, Comparison] = {
    "=": equal,
    r"\ne": unequal,
    "<": less,
    r"\le": at_most,
    r"\prec": partial(_loewner, less),
    r"\preceq": partial(_loewner, at_most),
    r"\in": _within,
    r"\subseteq": _within,
}
REVERSED = {">": "<", r"\ge": r"\le", r"\succ": r"\prec", r"\succeq": r"\preceq"}
DOMAINS: dict[str, Callable[[Value], Judgement]] = {
    "real": lambda a: equal(a, Value(a.data.real, a.slack)),
    "nonnegative": partial(at_most, exact(0)),
    "positive": partial(less, exact(0)),
    "symmetric": lambda a: equal(a, op.transpose(a)).also(_is_real(a)),
    "semidefinite": partial(_loewner, at_most, exact(0)),
    "definite": partial(_loewner, less, exact(0)),
    "columns": _orthonormal,
    "rows": lambda a: _orthonormal(op.transpose(a)),
}


def judge(frame: Frame, link: Link) -> Judgement:
    if link.relation in ("argmin", "argmax"):
        return _optimal(frame, link)
    left, right = frame(link.left), frame(link.right)
    if link.relation in DOMAINS:
        return DOMAINS[link.relation](left)
    if link.relation == r"\approx":
        decimal_first, half_unit = link.detail
        return (
            _rounds_to(right, left, half_unit)
            if decimal_first
            else _rounds_to(left, right, half_unit)
        )
    if link.relation in REVERSED:
        return COMPARISONS[REVERSED[link.relation]](right, left)
    return COMPARISONS[link.relation](left, right)


def _feasible(frame: Frame, link: Link) -> Judgement:
    """Whether the frame's value of the optimised variable meets that variable's hypotheses."""
    variable = link.detail
    conditions = [
        c
        for c in frame.model.filters
        if c.relation != "measure" and variable.term in c.left.free | c.right.free
    ]
    inside = DOMAINS[variable.domain](frame(variable.term))
    return reduce(Judgement.also, (judge(frame, condition) for condition in conditions), inside)


def _rivals(frame: Frame, link: Link, centre: Array) -> Array:
    """Points far from the candidate, and pairs on opposite sides of it at several distances."""
    variable, (count, rows, columns) = link.detail, centre.shape
    rng = np.random.default_rng([frame.model.work, count])
    frame.reserve(centre.size * (DISTANT_RIVALS + 2 * len(RIVAL_STEPS)), link.span)
    if variable.term.is_number and variable.domain == "real":
        distant = matrices.numbers(rng, DISTANT_RIVALS * count, variable)
    else:
        drawn = matrices.mixture(rng, DISTANT_RIVALS * count, rows, columns)
        distant = matrices.into_domain(rng, drawn, variable.domain)
    steps = np.concatenate([RIVAL_STEPS, -RIVAL_STEPS])[:, None, None, None]

    def noise(*shape: int) -> Array:
        return steps * np.tile(rng.standard_normal((len(RIVAL_STEPS), count, *shape)), (2, 1, 1, 1))

    near = centre + noise(rows, columns) * np.maximum(1, largest(np.abs(centre)))
    # Multiplying keeps the rank, where adding would make every near rival break a bound on it.
    left = np.eye(rows) + noise(rows, rows)[::3]
    symmetric = variable.domain in ("symmetric", "semidefinite", "definite")
    near[::3] = (
        left @ centre @ (left.mT if symmetric else np.eye(columns) + noise(columns, columns)[::3])
    )
    return np.concatenate(
        [distant.reshape(-1, *centre.shape), matrices.nearest(near, variable.domain)]
    )


def _optimal(frame: Frame, link: Link) -> Judgement:
    variable, candidate = link.detail, frame.spread(link.left)
    at_candidate = frame.bind(variable.term, candidate)
    feasible, best = _feasible(at_candidate, link), at_candidate(link.right)
    rivals = _rivals(frame, link, cleaned(candidate).real)
    at_rivals = frame.bind(
        variable.term, matrices.as_value(rivals, variable.domain), len(rivals), trial=True
    )
    allowed, scores = _feasible(at_rivals, link).holds, at_rivals.spread(link.right)
    if link.relation == "argmax":
        best, scores = op.negate(best), op.negate(scores)
    contest = at_most(best, scores)
    beaten = allowed & contest.fails
    winner = np.where(beaten, scores.data.real[..., 0, 0], np.inf).argmin(axis=0)
    fails = beaten.any(axis=0)
    suspect = (allowed & contest.suspect).any(axis=0) & ~fails
    holds = (allowed & contest.holds).any(axis=0) & ~fails & ~suspect
    rival = np.where(fails[:, None, None], rivals[winner, np.arange(len(winner))], np.nan)
    return feasible.also(Judgement(holds, fails, suspect))._replace(rival=rival)
