"""Statements to links: one for each relation in a chain, with the shapes of its sides checked."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from . import evaluate
from . import operations as op
from .ellipses import Run, is_dots, with_runs
from .errors import ClaimError, Span
from .grouping import factors_of
from .operators import declared_variable
from .resolve import Resolver, is_zero
from .scope import base_of, label, scripts_of
from .sizes import NUMBER, Shape, describe
from .syntax import joined
from .terms import Domain, Link, Term, Variable
from .tokens import Node

SETS: dict[tuple[str, str], Domain] = {
    (r"\mathbb{R}", ""): "real",
    (r"\mathbb{R}", "+"): "nonnegative",
    (r"\mathbb{R}", "++"): "positive",
    (r"\mathbb{S}", ""): "symmetric",
    (r"\mathbb{S}", "+"): "semidefinite",
    (r"\mathbb{S}", "++"): "definite",
}
ORDERS = "<", r"\le", ">", r"\ge"
MATRIX_ORDERS = r"\prec", r"\preceq", r"\succ", r"\succeq"


class Chain(NamedTuple):
    """A statement: lists of expressions, with a relation between each list and the next."""

    sides: tuple[tuple[Node, ...], ...]
    relations: tuple[str, ...]
    span: Span

    @staticmethod
    def of(statement: Node) -> "Chain":
        parts = statement.children
        return Chain(
            tuple(part.children for part in parts[::2]),
            tuple(part.text for part in parts[1::2]),
            statement.span,
        )

    def rest(self) -> "Chain":
        return Chain(self.sides[1:], self.relations[1:], self.span)


def read_set(resolver: Resolver, node: Node) -> tuple[Domain, Shape] | None:
    """`\\mathbb{R}^{m \\times n}`, `\\mathbb{S}_+^n` and the like, or None for anything else."""
    name = base_of(node).text
    if not any(name == known for known, _ in SETS):
        return None
    subscript, above = scripts_of(node)
    domain = SETS.get((name, label(subscript) if subscript else ""))
    if domain is None or len(above) > 1 or (name == r"\mathbb{S}" and not above):
        raise ClaimError(
            rf"Unknown set `{node.span.tex}`: write it like `\mathbb{{R}}^{{m \times n}}` or "
            r"`\mathbb{S}_+^n`.",
            node.span,
        )
    rows, columns = resolver.shape(above[0]) if above else NUMBER
    if name == r"\mathbb{S}" and columns.constant != 1 and not resolver.agree(rows, columns):
        raise ClaimError("A symmetric matrix is square.", node.span)
    return domain, (rows, rows if name == r"\mathbb{S}" else columns)


def links(resolver: Resolver, chain: Chain) -> Iterator[Link]:
    dotted = [at for at, side in enumerate(chain.sides) if len(side) == 1 and is_dots(side[0])]
    for at, relation in enumerate(chain.relations):
        if at + 1 in dotted:
            yield _ordered_run(resolver, chain, at)
        elif at not in dotted or at == 0:
            for left in chain.sides[at]:
                for right in chain.sides[at + 1]:
                    yield from _relate(resolver, relation, left, right)
    for term in resolver.scope.unsized:
        if any(letter.role == "unknown" for letter in term.letters()):
            raise ClaimError(
                f"Nothing fixes the size of `{term.span.tex}`: give it a subscript, as in `I_n`.",
                term.span,
            )


def _ordered_run(resolver: Resolver, chain: Chain, at: int) -> Link:
    """`a_1 \\ge \\dots \\ge a_n`, as a link from all but the last to all but the first."""
    (run,) = with_runs([side[0] for side in chain.sides[at : at + 3]])
    relation = chain.relations[at]
    assert isinstance(run, Run)
    if chain.relations[at + 1] != relation or relation not in ("=", *ORDERS):
        raise ClaimError(
            "An ellipsis in a chain needs the same order relation on each side.", run.span
        )
    left, right = (resolver.run(run, evaluate.stacked, 1, skip) for skip in ((0, 1), (1, 0)))
    if relation != "=":
        resolver.need_number(left.args[0], "Each term", run.template.span)
    return Link(relation, left, right, run.span, (run.span, run.span))


def _relate(resolver: Resolver, relation: str, first: Node, second: Node) -> Iterator[Link]:
    span, sides = first.span.to(second.span), (first.span, second.span)
    if relation in (":=", ":", r"\to"):
        raise ClaimError(
            f"`{relation}` belongs at the start of a definition or a declaration.", span
        )
    if relation == r"\in" and second.is_("bracket", "[") and len(second.children) == 2:
        yield from _relate(resolver, r"\le", second.children[0], first)
        yield from _relate(resolver, r"\le", first, second.children[1])
        return
    if relation == r"\in":
        yield _membership(resolver, resolver.term(first), second, span, sides)
        return
    left, right = resolver.term_or_subspace(first), resolver.term_or_subspace(second)
    if left.subspace or right.subspace or relation == r"\subseteq":
        if not (left.subspace and right.subspace and relation in ("=", r"\ne", r"\subseteq")):
            raise ClaimError(
                r"Subspaces are related to each other by `=`, `\ne` or `\subseteq`.", span
            )
    elif relation in ORDERS:
        hint = r" Write `\preceq` for the semidefinite order, or compare entries."
        for term, node in ((left, first), (right, second)):
            resolver.need_number(term, f"Each side of `{relation}`", node.span, hint)
    elif not (left.is_number and right.is_number):
        left, right = (
            resolver.zeros(side.span) if is_zero(side) else side for side in (left, right)
        )
    if not resolver.alike(left.shape, right.shape):
        raise resolver.mismatch(span, left, "against", right)
    if relation in MATRIX_ORDERS:
        resolver.need_square(left, span)
    detail = None
    if relation == r"\approx":
        after, before = _half_unit(second), _half_unit(first)
        if after is None and before is None:
            raise ClaimError(
                r"`\approx` needs a written decimal, or a matrix of them, on one side.", span
            )
        detail = after is None, np.asarray(before if after is None else after)
    yield Link(relation, left, right, span, sides, detail)


def _half_unit(node: Node) -> float | np.ndarray | None:
    """Half a unit in the last place of a written decimal, or of each entry of a matrix of them."""
    if node.kind == "number":
        return 0.5 * 10.0 ** -len(node.text.partition(".")[2])
    if node.kind in ("negative", "cell"):
        return _half_unit(node.children[0])
    if (
        node.kind == "term"
        and len(node.children) == 3
        and node.children[1].is_("infix", r"\times", r"\cdot")
    ):
        unit, (_, above) = _half_unit(node.children[0]), scripts_of(node.children[2])
        exponent = label(above[0]).replace("negative(", "-").rstrip(")") if len(above) == 1 else ""
        if (
            unit is not None
            and base_of(node.children[2]).text == "10"
            and exponent.removeprefix("-").isdigit()
        ):
            return unit * np.float64(10) ** float(exponent)
    if node.kind == "factor" and [label(script) for script in node.children[1:]] in (
        ["T"],
        [r"\top"],
    ):
        unit = _half_unit(node.children[0])
        return None if unit is None else np.transpose(unit)
    if node.kind == "matrix" or node.is_("bracket", "(", "["):
        rows = [row.children for row in node.children] if node.kind == "matrix" else [node.children]
        units = [[_half_unit(cell) for cell in row] for row in rows]
        if all(isinstance(unit, float) for row in units for unit in row):
            # A bare 0 or 1 among decimals is as precise as they are.
            table = np.array(units)
            return np.where(table == 0.5, table.min(), table)
    return None


def _membership(
    resolver: Resolver, left: Term, node: Node, span: Span, sides: tuple[Span, Span]
) -> Link:
    head = factors_of(node.children[0] if node.kind == "sum" else node)[0]
    if base_of(head).is_("function", "argmin", "argmax"):
        return _optimum(resolver, left, head, node, span, sides)
    if found := read_set(resolver, node):
        if not resolver.alike(left.shape, found[1]):
            raise ClaimError(
                f"Shapes do not agree in `{span.tex}`: {describe(left.shape)} against "
                f"{describe(found[1])}.",
                span,
            )
        return Link(found[0], left, left, span, sides)
    if node.is_("bracket", r"\{"):
        resolver.need_number(left, "A member of a listed set", sides[0])
        options = resolver.row(node.children, node.span)
        resolver.need_number(
            resolver.pick(options, -1, resolver.number(1, span, whole=True), span),
            "Each member",
            node.span,
        )
        return Link(
            "=", left, resolver.make(op.closest, (left, options), NUMBER, node.span), span, sides
        )
    right = resolver.term_or_subspace(node)
    if not right.subspace:
        raise ClaimError(f"`{node.span.tex}` is not a set that the notation knows.", node.span)
    left = resolver.zeros(left.span) if is_zero(left) else left
    if not resolver.alike(left.shape, (right.shape[0], NUMBER[1])):
        raise ClaimError(
            f"Shapes do not agree in `{span.tex}`: {describe(left.shape)} in a space of "
            f"{right.shape[0]}-vectors.",
            span,
        )
    return Link(r"\in", left, right, span, sides)


def _optimum(
    resolver: Resolver,
    candidate: Term,
    head: Node,
    node: Node,
    span: Span,
    sides: tuple[Span, Span],
) -> Link:
    """The objective reaches to the end of the side, over any `+` or `-`."""
    first, *others = node.children if node.kind == "sum" else (node,)
    terms = [joined("term", list(first.children[1:])), *others] if first.kind == "term" else others
    subscript, above = scripts_of(head)
    variable, names = declared_variable(resolver, subscript), resolver.scope.locals
    if subscript and subscript.children[0].is_("bound", r"\in"):
        name, where = subscript.children[0].children
        if name.kind == "name" and (found := read_set(resolver, where)):
            variable = _restated(resolver, name, *found)
            names = names | {name.text: variable.term}
    if variable is None or variable.index or above or not terms:
        raise ClaimError(
            rf"Write `\operatorname*{{{base_of(head).text}}}_x f`, where `x` is a declared real "
            "variable.",
            head.span,
        )
    with resolver.scope.within(
        locals=names, bindings=[(variable.term, candidate)] if names else []
    ):
        objective = resolver.need_number(
            resolver.term(joined("sum", terms)), "An objective", node.span
        )
    candidate = resolver.zeros(candidate.span) if is_zero(candidate) else candidate
    if not resolver.alike(candidate.shape, variable.shape):
        raise resolver.mismatch(span, candidate, "against", variable.term)
    if variable.term not in objective.free:
        raise ClaimError(f"The objective does not depend on `{variable.term.name}`.", node.span)
    return Link(base_of(head).text, candidate, objective, span, sides, variable)


def _restated(resolver: Resolver, name: Node, domain: Domain, shape: Shape) -> Variable:
    """The variable of `argmin_{x \\in S}`: a new one, or the declared one if it says the same."""
    model, term = resolver.scope.model, resolver.scope.names.get((name.text, 0))
    if not isinstance(term, Term) or term not in model.variables:
        return Variable(Term(None, (), shape, name.span, name=name.text), shape, domain)
    conditioned = any(term in link.left.free | link.right.free for link in model.filters)
    if (
        conditioned
        or model.variables[term].domain != domain
        or not resolver.alike(term.shape, shape)
    ):
        raise ClaimError(
            f"The hypotheses already say where `{name.text}` ranges: write only `_{name.text}` "
            "here.",
            name.span,
        )
    return model.variables[term]
