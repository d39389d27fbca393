"""Calls the page's own functions, one sample at a time, and learns the shapes of their results."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from . import evaluate, limits
from .errors import ClaimError, Span
from .evaluate import Frame
from .sampling import Sampler
from .scope import Scope
from .sizes import NUMBER, ONE, Size
from .terms import Term, Variable
from .values import ROUNDING, Array, Value, anywhere, exact, known, largest

ACCURACY = 1e-9
"""The slack of what the page's code returns, relative to its largest entry."""
PROBES = 30
Passer = Callable[[Array], Any]


class Call(NamedTuple):
    name: str
    function: Any
    passers: tuple[Passer, ...]
    """For each argument, what turns one matrix into the object that the function receives."""
    results: int | None
    """How many results the formula names, or None for a plain call."""


def passer(term: Term, flat: bool) -> Passer:
    if term.is_number:
        return (lambda a: round(a.item().real)) if term.whole else Array.item
    return Array.flatten if flat or term.is_column else Array.copy


def function_passer(variable: Variable) -> Passer:
    """A random smooth function travels as a Python callable."""

    def evaluated(weights: Array, *args: Any) -> Any:
        points = (exact(np.reshape(arg, (len(arg) if np.ndim(arg) else 1, -1))) for arg in args)
        result = evaluate.smooth(exact(weights), *points).data.ravel()
        return result.item() if variable.shape[0].constant == 1 else result

    return lambda weights: partial(evaluated, weights)


def _outputs(call: Call, returned: Any, span: Span) -> list[Array]:
    several = isinstance(returned, tuple)
    if several != (call.results is not None) or (several and len(returned) != call.results):
        raise ClaimError(
            f"{call.name}() returns {len(returned) if several else 'one'} result{'s' * several}, but "
            rf"the formula takes {call.results or 'one'}. Name several as in `(a, B) := \mathtt{{f}}(A)`.",
            span,
        )
    try:
        arrays = [np.array(result) for result in (returned if several else [returned])]
    except (ValueError, TypeError):
        arrays = [np.array(None)]
    if any(array.dtype.kind not in "biufc" or array.ndim > 2 for array in arrays):
        raise ClaimError(f"{call.name}() must return numbers, vectors or matrices.", span)
    return [array if array.ndim == 2 else array.reshape(-1, 1) for array in arrays]


def _call(frame: Frame, term: Term) -> Value:
    """Each sample's results, as objects, with the slack that the arguments pass on to them."""
    call, args = term.detail, [frame(arg) for arg in term.args]
    batch = np.broadcast_shapes(*(arg.data.shape[:-2] for arg in args))
    count = math.prod(batch)
    frame.model.spend(count * limits.STEP_WORK // 4, term.span)
    slack = np.zeros((*batch, 1, 1))
    for arg, value in zip(term.args, args):
        size = 0 if arg.whole and arg.is_number else np.minimum(1, largest(np.abs(value.data)))
        slack += np.where(known(value), ACCURACY * size + 10 * largest(value.slack), np.inf)
    stacks = [
        np.broadcast_to(a.data, batch + a.data.shape[-2:]).reshape(count, *a.data.shape[-2:])
        for a in args
    ]
    outputs = np.full(count, None)
    for at in np.flatnonzero(np.isfinite(slack)):
        try:
            returned = call.function(
                *[give(stack[at]) for give, stack in zip(call.passers, stacks)]
            )
        except (Exception, SystemExit) as error:
            shown = ", ".join(
                str(
                    give(stack[at]).tolist()
                    if give in (Array.copy, Array.flatten)
                    else give(stack[at])
                )
                for give, stack in zip(call.passers, stacks)
            )
            raise ClaimError(
                f"The page's code raised {type(error).__name__}: {str(error).rstrip('.')}. The call was {call.name}({shown[:300]}).",
                term.span,
            ) from None
        outputs[at] = _outputs(call, returned, term.span)
    return Value(outputs.reshape(slack.shape), slack)


def _result(frame: Frame, term: Term) -> Value:
    calls, shape = frame(term.args[0]), frame.shape(term.shape)
    name = term.args[0].detail.name
    arrays = [
        outputs[term.detail] if outputs else np.zeros(shape, bool) for outputs in calls.data.flat
    ]
    for array in arrays:
        if array.shape != shape:
            raise ClaimError(
                f"{name}() returns a {array.shape[0]}×{array.shape[1]} result{frame.when()}, where its "
                f"other results suggest {shape[0]}×{shape[1]}.",
                term.span,
            )
    stack = np.array(arrays).reshape(calls.data.shape[:-2] + shape)
    data = exact(stack).data
    if stack.dtype.kind in "biu":
        return Value(data, ROUNDING * np.abs(data) + 0 * calls.slack)
    slack = np.broadcast_to(ACCURACY * largest(np.abs(data)) + calls.slack, data.shape)
    return Value(data, slack).undefined_at(
        anywhere(~np.isfinite(data)), f"{name}() returns NaN or infinity"
    )


def _lengths(result: int, axis: int, calls: Value) -> Value:
    lengths = [outputs[result].shape[axis] if outputs else np.nan for outputs in calls.data.flat]
    return exact(np.reshape(lengths, calls.data.shape))


def results(
    scope: Scope,
    name: str,
    args: Sequence[Term],
    passers: Sequence[Passer],
    count: int | None,
    span: Span,
) -> list[Term]:
    """A term for each result of a call."""
    if name not in scope.model.functions:
        raise ClaimError(f"The page's code does not define `{name}` before this formula.", span)
    function = scope.model.functions[name]
    run = function if callable(function) else lambda: function
    call = scope.make(
        _call, tuple(args), NUMBER, span, lazy=True, detail=Call(name, run, tuple(passers), count)
    )
    frames = list(_probes(scope, call))
    guesses = _guesses(scope, call, frames)
    terms = []
    for result in range(count or 1):
        rows, columns = (_fit(scope, call, frames, guesses, result, axis) for axis in (0, 1))
        whole = all(
            o[result].dtype.kind in "biu" for frame in frames for o in frame(call).data.flat if o
        )
        terms.append(
            scope.make(
                _result, (call,), (rows, columns), span, lazy=True, detail=result, whole=whole
            )
        )
    return terms


def _probes(scope: Scope, call: Term) -> Iterator[Frame]:
    """A few samples of each size, inside the loops and functions that surround the call."""
    rng = np.random.default_rng(0)
    outer = [value for _, value in scope.bindings if isinstance(value, Term)]
    ends = [
        Term(None, (), value, call.span) for _, value in scope.bindings if isinstance(value, tuple)
    ]
    sampler = Sampler(scope.model, [call, *outer, *ends], rng)
    plan, found = sampler.plan(), False
    for sizes in plan:
        wanted = -(-PROBES // len(plan)) if sampler.variables else 1
        frames = next(
            filter(None, (sampler.draw(sizes, wanted * more) for more in (1, 10, 100))), []
        )
        for frame in frames:
            frame = frame.subset(np.arange(min(wanted, frame.batch[0])))
            for term, value in scope.bindings:
                if isinstance(value, Term):
                    frame = frame.bind(term, frame(value))
                elif (low := frame.size(value[0])) <= (high := frame.size(value[1])):
                    frame = frame.fix(term, int(rng.integers(low, high + 1)))
                else:
                    break
            else:
                if any(frame(call).data.flat):
                    found = True
                    yield frame
    if not found:
        raise ClaimError(
            f"Too few samples meet the hypotheses and give {call.detail.name}() defined arguments.",
            call.span,
        )


def _guesses(scope: Scope, call: Term, frames: list[Frame]) -> list[Size]:
    """Sizes that a result may have, the likeliest first."""
    plain = [size for arg in call.args for size in (*arg.shape, arg.size) if size]
    plain += [Size.of(letter) for letter in frames[0].sizes]
    plain = list({str(size): size for size in plain if size.constant is None}.values())
    pairs = list(itertools.combinations(plain, 2))
    extreme = scope.model.dimensions.extreme
    return [
        *plain,
        *(size + step for step in (1, -1, 2, -2) for size in plain),
        *(extreme(role, a, b) for role in ("min", "max") for a, b in pairs),  # type: ignore[arg-type]
        *(size for a, b in pairs for size in (a + b, a - b, b - a, a * b)),
        *(size * other for size in plain for other in (size, 2)),
    ]


def _fit(
    scope: Scope, call: Term, frames: list[Frame], guesses: list[Size], result: int, axis: int
) -> Size:
    """The size along one axis of a result. One that varies with the data is measured on each sample."""
    lengths = [
        np.broadcast_to(_lengths(result, axis, frame(call)).data[..., 0, 0], frame.batch)
        for frame in frames
    ]
    seen = np.concatenate(lengths)
    if np.nanmin(seen) == np.nanmax(seen):
        return ONE * int(np.nanmin(seen))
    values = [_letter_values(scope, frame) for frame in frames]
    for guess in guesses:
        if all(
            ((guess.at(known) == length) | np.isnan(length)).all()
            for known, length in zip(values, lengths)
        ):
            return scope.hold_fixed(guess)
    if scope.is_bound(call):
        raise ClaimError(
            f"The size of the result of {call.detail.name}() follows no simple rule.", call.span
        )
    measure = scope.make(partial(_lengths, result, axis), (call,), NUMBER, call.span)
    size = scope.measure(measure, f"size {len(scope.model.filters) + 1} from {call.detail.name}()")
    for frame, length in zip(frames, lengths):
        frame.sizes = frame.sizes | dict.fromkeys(size.letters(), length)
    guesses.append(size)
    return size


def _letter_values(scope: Scope, frame: Frame) -> dict[Any, Any]:
    """The frame's sizes, and each sample's own value of the declared indices."""
    root = frame
    while root.parent:
        root = root.parent
    indices = {
        v.index: root.values[t].data[:, 0, 0]
        for t, v in scope.model.variables.items()
        if v.index and t in root.values
    }
    return indices | frame.sizes
