"""Calls the page's own functions, one sample at a time, and learns the shapes of their results."""

import contextlib
import io
import itertools
import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from . import evaluate, limits
from .errors import ClaimError, Span
from .evaluate import Frame
from .sampling import Sampler
from .scope import Scope
from .sizes import NUMBER, Letter, Size
from .terms import Call, Passer, Term, Variable
from .values import ROUNDING, Array, Value, anywhere, exact, known, largest

ACCURACY = 1e-9
"""The slack of what the page's code returns, relative to its largest entry."""
PROBES = 30


def passer(term: Term, flat: bool) -> Passer:
    if term.is_number:
        return lambda a: round(a.item().real) if term.whole else a.item()
    return np.ndarray.flatten if flat or term.is_column else np.array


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
            f"{call.name}() returns {len(returned) if several else 'one'} result{'s' * several}, "
            "but "
            f"the formula takes {call.results or 'one'}. Name several as in "
            r"`(a, B) := \mathtt{f}(A)`.",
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
    underflows: list[str] = []
    with (
        np.errstate(under="call", call=lambda kind, _: underflows.append(kind)),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for at in np.flatnonzero(np.isfinite(slack)):
            outputs[at] = _call_once(call, [stack[at] for stack in stacks], term.span)
            if underflows:
                # Such a zero stands for a tiny number, whose logarithm is not undefined.
                outputs[at] = [
                    np.where(a == 0, 1e-300, a) if a.dtype.kind == "f" else a for a in outputs[at]
                ]
                underflows.clear()
    return Value(outputs.reshape(slack.shape), slack)


def _call_once(call: Call, matrices: list[Array], span: Span) -> list[Array]:
    try:
        returned = call.function(*[give(matrix) for give, matrix in zip(call.passers, matrices)])
    except (Exception, SystemExit) as error:
        given = (give(matrix) for give, matrix in zip(call.passers, matrices))
        shown = ", ".join("f" if callable(arg) else str(np.array(arg).tolist()) for arg in given)
        raise ClaimError(
            f"The page's code raised {type(error).__name__}: {str(error).rstrip('.')}. "
            f"The call was {call.name}({shown[:300]}).",
            span,
        ) from None
    return _outputs(call, returned, span)


def _result(frame: Frame, term: Term) -> Value:
    calls, shape = frame(term.args[0]), frame.shape(term.shape)
    name = term.args[0].detail.name
    arrays = [
        outputs[term.detail] if outputs else np.zeros(shape, bool) for outputs in calls.data.flat
    ]
    for array in arrays:
        if array.shape != shape:
            raise ClaimError(
                f"{name}() returns a {array.shape[0]}×{array.shape[1]} result{frame.when()}, where "
                "its "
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


class Probes:
    """A few calls at each size, from which the shapes of the results are learnt."""

    def __init__(self, scope: Scope, call: Term) -> None:
        self.scope, self.call = scope, call
        self.frames: list[Frame] = []
        self.letters: list[dict[Letter, Any]] = []
        """For each frame, the sizes and each sample's own value of the declared indices."""
        self._gather()
        if not self.frames:
            raise ClaimError(
                f"Too few samples meet the hypotheses and give {call.detail.name}() defined "
                "arguments.",
                call.span,
            )
        self.guesses = self._guesses()

    def _gather(self) -> None:
        # A fixed seed, so that the shapes cannot depend on the claim's.
        rng, call = np.random.default_rng(0), self.call
        outer = [
            value if isinstance(value, Term) else Term(None, (), value, call.span)
            for _, value in self.scope.bindings
        ]
        sampler = Sampler(self.scope.model, [call, *outer], rng)
        plan = sampler.plan()
        for sizes in plan:
            wanted = math.ceil(PROBES / len(plan)) if sampler.variables else 1
            for drawn in next(
                filter(None, (sampler.draw(sizes, wanted * more) for more in (1, 10, 100))), []
            ):
                root = drawn.subset(np.arange(min(wanted, drawn.batch[0])))
                frame = self._enter(root, rng)
                if frame and any(frame(call).data.flat):
                    indices = {
                        v.index: root(v.term).data[:, 0, 0] for v in sampler.variables if v.index
                    }
                    self.frames.append(frame)
                    self.letters.append(indices | frame.sizes)

    def _enter(self, frame: Frame, rng: np.random.Generator) -> Frame | None:
        """Step inside the loops and functions that surround the call, unless a loop is empty."""
        for term, value in self.scope.bindings:
            if isinstance(value, Term):
                frame = frame.bind(term, frame(value))
                continue
            low, high = frame.shape(value)
            if low > high:
                return None
            frame = frame.fix(term, int(rng.integers(low, high + 1)))
        return frame

    def _guesses(self) -> list[Size]:
        """Sizes that a result may have, the likeliest first."""
        plain = [size for arg in self.call.args for size in (*arg.shape, arg.size) if size]
        plain += map(Size.of, self.frames[0].sizes)
        plain = list({str(size): size for size in plain if size.constant is None}.values())
        pairs = list(itertools.combinations(plain, 2))
        extreme = self.scope.model.dimensions.extreme
        return [
            *plain,
            *(size + step for step in (1, -1, 2, -2) for size in plain),
            *(extreme(role, a, b) for role in ("min", "max") for a, b in pairs),
            *(size for a, b in pairs for size in (a + b, a - b, b - a, a * b)),
            *(size * other for size in plain for other in (size, Size.of(2))),
        ]

    def is_whole(self, result: int) -> bool:
        calls = (outputs for frame in self.frames for outputs in frame(self.call).data.flat)
        return all(outputs[result].dtype.kind in "biu" for outputs in calls if outputs)

    def size(self, result: int, axis: int) -> Size:
        """A result's length along an axis. If it varies with the data, each sample is measured."""
        scope, call, measure = self.scope, self.call, partial(_lengths, result, axis)
        lengths = [measure(frame(call)).data.ravel() for frame in self.frames]
        seen = np.concatenate(lengths)
        if np.nanmin(seen) == np.nanmax(seen):
            return Size.of(int(np.nanmin(seen)))
        for guess in self.guesses:
            if all(
                ((guess.at(letters) == length) | np.isnan(length)).all()
                for letters, length in zip(self.letters, lengths)
            ):
                return scope.hold_fixed(guess)
        if scope.is_bound(call):
            raise ClaimError(
                f"The size of the result of {call.detail.name}() follows no simple rule.", call.span
            )
        name = f"size {len(scope.model.filters) + 1} from {call.detail.name}()"
        size = scope.measure(scope.make(measure, (call,), NUMBER, call.span), name)
        for letters, length in zip(self.letters, lengths):
            letters.update(dict.fromkeys(size.letters(), length))
        self.guesses.append(size)
        return size


def look_up(scope: Scope, name: str, span: Span) -> object:
    if name not in scope.model.functions:
        raise ClaimError(f"The page's code does not define `{name}`.", span)
    return scope.model.functions[name]


def results(
    scope: Scope,
    name: str,
    args: Sequence[Term],
    passers: Sequence[Passer],
    count: int | None,
    span: Span,
) -> list[Term]:
    """A term for each result of a call. A name for a plain value is a call without arguments."""
    found = look_up(scope, name, span)
    function = found if callable(found) else lambda: found
    call = scope.make(
        _call,
        tuple(args),
        NUMBER,
        span,
        lazy=True,
        detail=Call(name, function, tuple(passers), count),
    )
    probes = Probes(scope, call)
    return [
        scope.make(
            _result,
            (call,),
            (probes.size(at, 0), probes.size(at, 1)),
            span,
            lazy=True,
            detail=at,
            whole=probes.is_whole(at),
        )
        for at in range(count or 1)
    ]
