"""Reads the operators that bind a variable: sums, products, derivatives and expectations."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from . import calculus, evaluate, limits
from . import operations as op
from .errors import ClaimError, Span
from .evaluate import Loop
from .grouping import factors_of, is_differential
from .scope import base_of, scripts_of, slots_of
from .sizes import ONE, Size, describe
from .syntax import joined
from .terms import Term, Variable, walk
from .tokens import Node
from .values import Value

if TYPE_CHECKING:
    from .resolve import Resolver


def _extreme(pick: Callable[..., np.ndarray], terms: Value) -> Value:
    return op.extreme(pick, evaluate.stacked(terms))


COMBINE: dict[str, Callable[[Value], Value]] = {
    r"\sum": evaluate.summed,
    r"\prod": evaluate.multiplied,
    "min": partial(_extreme, np.min),
    "max": partial(_extreme, np.max),
}
SELECTIONS = evaluate.pick, evaluate.cut, evaluate.reshape, op.transpose


def reach(resolver: "Resolver", node: Node) -> Term:
    head, body = node.children
    if head.kind == "frac":
        return partial_derivative(resolver, head, body)
    subscript, above = scripts_of(head)
    if base_of(head).text == r"\nabla":
        return _gradient(resolver, node, subscript, above)
    *names, last = slots_of(subscript) if subscript else (head,)
    ends: tuple[Node, ...] = ()
    if last.is_("bound", "=") and len(above) == 1:
        last, ends = last.children[0], (last.children[1], above[0])
    elif last.is_("bound", r"\le \le") and not (names or above):
        last, ends = last.children[1], last.children[::2]
    if all(name.kind == "name" for name in (*names, last)) and (ends or not above):
        sizes = (resolver.size(ends[0]), resolver.size(ends[1])) if ends else None
        return _loop(resolver, node, [*names, last], sizes)
    raise ClaimError(
        f"Cannot read the range of `{head.span.tex}`: write `_{{i=1}}^n`, `_i` or `_{{i,j}}`.",
        head.span,
    )


def _loop(
    resolver: "Resolver", node: Node, names: list[Node], ends: tuple[Size, Size] | None
) -> Term:
    (head, body), scope, name = node.children, resolver.scope, names[0].text
    limits.enforce(len(scope.bindings), limits.NESTING, "levels of nesting", head.span)
    with scope.counting(name, ends or (ONE, ONE), names[0].span) as counter:
        ranges = scope.ranges[counter.detail] = []
        term = _loop(resolver, node, names[1:], ends) if names[1:] else resolver.term(body)
    scope.refuse_capture(name, counter, term)
    if ends is None and not (ranges and all(resolver.alike(ranges[0], other) for other in ranges)):
        raise ClaimError(
            f"The shapes do not fix one range for `{name}` in `{head.span.tex}`. An index needs "
            "its bounds, as in "
            f"`_{{{name}=1}}^n`; for an optimum over a variable, write "
            r"`c \in \operatorname*{argmin}_x f`.",
            head.span,
        )
    if base_of(head).kind == "function":
        resolver.need_number(term, "What is compared", body.span)
    first, last = ends or ranges[0]
    return resolver.loop(
        Loop(counter, first, last - first + 1, 1, COMBINE[base_of(head).text]), term, node.span
    )


def _gradient(
    resolver: "Resolver", node: Node, subscript: Node | None, above: tuple[Node, ...]
) -> Term:
    head, body = node.children
    if (
        not subscript
        or len(subscript.children) > 1
        or [script.text for script in above] not in ([], ["2"])
    ):
        raise ClaimError(
            r"A gradient names its variable: write `\nabla_x` or `\nabla_x^2`.", head.span
        )
    target = resolver.term(subscript.children[0])
    term = resolver.need_number(resolver.term(body), "What a gradient applies to", body.span)
    term = _differentiate(resolver, term, target, node.span)
    return (
        _differentiate(resolver, term, resolver.transpose(target, head.span), node.span)
        if above
        else term
    )


def partial_derivative(resolver: "Resolver", fraction: Node, body: Node | None) -> Term:
    """`\\frac{\\partial f}{\\partial x}`, or the same with `f`, as `body`, after the fraction."""
    (sign, *rest), below = map(factors_of, fraction.children)
    if body is None and not rest:
        raise ClaimError(f"`{fraction.span.tex}` needs something to apply to.", fraction.span)
    order = {(): 1, ("2",): 2}.get(tuple(script.text for script in scripts_of(sign)[1]))
    targets = list(below[1::2])
    if (
        order == 2
        and len(targets) == 1
        and targets[0].children
        and targets[0].children[-1].is_("script", "^")
        and scripts_of(targets[0])[1][-1].text == "2"
    ):
        targets = [joined("factor", list(targets[0].children[:-1]))] * 2
    plain = all(is_differential(mark, resolver.scope) and not mark.children for mark in below[::2])
    if len(targets) != order or len(below) % 2 or not plain or scripts_of(sign)[0]:
        raise ClaimError(
            r"Write a derivative as `\frac{\partial f}{\partial x}` or "
            r"`\frac{\partial^2 f}{\partial x \partial y}`.",
            fraction.span,
        )
    term, span = (
        resolver.term(body or joined("term", rest)),
        fraction.span.to((body or fraction).span),
    )
    for target in reversed(targets):
        term = _differentiate(resolver, term, resolver.term(target), span)
    return term


def _differentiate(resolver: "Resolver", body: Term, target: Term, span: Span) -> Term:
    variable = target
    while variable.run in SELECTIONS:
        variable = variable.args[0]
    if not variable.name or variable.whole or variable.subspace:
        raise ClaimError(
            f"`{target.span.tex}` is not a real variable, or part of one, to differentiate by.",
            span,
        )
    if variable.run and (variable not in body.free or _bypassed(variable, body)):
        raise ClaimError(
            f"To differentiate by the defined name `{variable.name}`, write the function in terms "
            "of that name alone.",
            span,
        )
    if any(
        1 not in (mine.constant, theirs.constant) for mine, theirs in zip(body.shape, target.shape)
    ):
        raise ClaimError(
            f"The derivative of something {describe(body.shape)} by something "
            f"{describe(target.shape)} has no agreed "
            "layout. Differentiate a number, or by a number, or a column by a row "
            r"(`\partial x^\top`).",
            span,
        )
    shape = body.shape[0] * target.shape[0], body.shape[1] * target.shape[1]
    return resolver.make(calculus.derivative, (body, target, variable), shape, span, lazy=True)


def _bypassed(name: Term, body: Term) -> bool:
    """Whether a name that only rearranges a variable is mixed, in the body, with that variable."""
    parts = list(walk(name.args[0]))
    rearranges = (*SELECTIONS, evaluate.blocks, evaluate.loop, op.same, None)
    if not all(part.whole or part.run in rearranges for part in parts):
        return False
    return any(
        term in parts for term in walk(body, avoiding=name) if term.run is None and not term.whole
    )


def declared_variable(resolver: "Resolver", subscript: Node | None) -> Variable | None:
    """The variable that a subscript names, as under an expectation or an optimum."""
    if subscript is None or len(subscript.children) > 1 or subscript.children[0].kind == "bound":
        return None
    return resolver.scope.model.variables.get(resolver.term(subscript.children[0]))


def expectation(resolver: "Resolver", head: Node, body: Node, span: Span) -> Term:
    (subscript, above), model = scripts_of(head), resolver.scope.model
    variable = declared_variable(resolver, subscript)
    if above or variable is None or variable.domain != "columns" or not variable.term.is_column:
        raise ClaimError(
            r"An expectation is over a unit vector: write `\mathbb{E}_\beta[\dots]`, with the "
            r"hypothesis `\|\beta\|_2 = 1`.",
            head.span,
        )
    if any(variable.term in link.left.free | link.right.free for link in model.filters):
        raise ClaimError(
            "An expectation is over the whole sphere, so its vector can have no other condition.",
            head.span,
        )
    room = Size.of(calculus.LARGEST_SPHERE) - variable.shape[0]
    if (room.constant or 0) < 0:
        raise ClaimError(
            f"Expectations are tested in at most {calculus.LARGEST_SPHERE} dimensions.", head.span
        )
    model.dimensions.require(room)
    inside = resolver.term(body)
    term = resolver.make(
        calculus.expectation,
        (inside,),
        inside.shape,
        span,
        lazy=True,
        detail=(variable.term, variable.shape[0]),
    )
    term.free -= {variable.term}
    return term
