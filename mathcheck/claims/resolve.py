"""Syntax to terms: looks up each name, and gives each expression its one reading."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from . import code, evaluate, limits, operators
from . import operations as op
from .ellipses import Run, direction, is_dots, with_runs
from .errors import ClaimError, Span, UndeclaredError
from .evaluate import Loop
from .grouping import EXPECTATION, factors_of, group, is_builtin, is_derivative
from .scope import Definition, Scope, base_of, label, scripts_of, slots_of
from .shapes import COLUMNS, ROWS, Algebra
from .sizes import NUMBER, ONE, Shape, Size, describe, unknown
from .syntax import joined
from .terms import Term, Variable
from .tokens import Node
from .values import Value

IDENTITY = "I", r"\mathbf{I}", r"\boldsymbol{I}", r"\mathrm{I}"
FILLS = {r"\mathbf{1}": np.ones, r"\boldsymbol{1}": np.ones, r"\mathbb{1}": np.ones}
FILLS |= {r"\mathbf{0}": np.zeros, r"\boldsymbol{0}": np.zeros}
INFIX = {
    r"\cdot": Algebra.dot,
    r"\times": Algebra.times,
    r"\odot": Algebra.entrywise_product,
    r"\otimes": Algebra.kronecker,
}
POSTFIX = {
    r"\top": Algebra.transpose,
    "+": Algebra.pseudoinverse,
    r"\dagger": Algebra.pseudoinverse,
}


class Resolver(Algebra):
    def __init__(self, scope: Scope) -> None:
        super().__init__(scope)
        self.depth = 0

    def term(self, node: Node) -> Term:
        """The number, vector or matrix that a node stands for."""
        term = self.term_or_subspace(node)
        if term.subspace:
            raise ClaimError(
                f"`{node.span.tex}` is a subspace, where a matrix is needed.", node.span
            )
        return term

    def term_or_subspace(self, node: Node) -> Term:
        reader = getattr(self, f"_read_{node.kind}", None)
        if reader is None:
            raise ClaimError(f"`{node.span.tex}` has no meaning here.", node.span)
        self.depth += 1
        try:
            limits.enforce(
                self.depth,
                limits.SUBSTITUTED_NESTING,
                "levels of nesting, with definitions substituted",
                node.span,
            )
            return reader(node)
        finally:
            self.depth -= 1

    def size(self, node: Node) -> Size:
        return self.scope.size_of(self.term(node), node.span)

    def shape(self, node: Node) -> Shape:
        """`n` or `m \\times n`. A new letter in it becomes a dimension."""
        self._declare_dimensions(node)
        factors = factors_of(node)
        parts = [
            list(part)
            for is_times, part in itertools.groupby(factors, lambda f: f.is_("infix", r"\times"))
            if not is_times
        ]
        if len(parts) > 2:
            raise ClaimError("A shape has at most two sizes.", node.span)
        rows, *columns = (self.size(joined("term", part)) for part in parts)
        for size in (rows, *columns):
            limits.enforce(size.bound(), limits.SIZE, "rows or columns", node.span)
            self.scope.model.dimensions.require(size - 1)
        return rows, columns[0] if columns else ONE

    def bound(self, node: Node) -> Size:
        """One end of a declared range. A new letter in it becomes a dimension."""
        self._declare_dimensions(node)
        return self.size(node)

    def _declare_dimensions(self, node: Node) -> None:
        if base_of(node).kind == "name":
            name, subscript, _ = self.scope.spelling(node)
            if not self.scope.knows(name):
                self.scope.add_dimension(
                    name + (f"_{{{label(subscript)}}}" if subscript else ""), node.span
                )
        else:
            for child in node.children:
                self._declare_dimensions(child)

    # Sums and products

    def _read_number(self, node: Node) -> Term:
        if not math.isfinite(float(node.text)):
            raise ClaimError("This number is too large for floating point.", node.span)
        return self.number(float(node.text), node.span, whole=node.text.isdigit())

    def _read_pair(self, node: Node) -> Term:
        if all(child.kind == "number" for child in node.children):
            return self.term(
                Node("number", "".join(child.text for child in node.children), node.span)
            )
        return self.term(replace(node, kind="term"))

    def _read_negative(self, node: Node) -> Term:
        return self.negative(self.term(node.children[0]), node.span)

    def _read_sum(self, node: Node) -> Term:
        return self._fold(self.plus, self._sequence(node.children, evaluate.summed))

    def _fold(
        self, combine: Callable[[Term, Term, Span], Term], parts: list[tuple[Term, Span]]
    ) -> Term:
        result, span = parts[0]
        for (before, previous), (term, following) in itertools.pairwise(parts):
            span = span.to(following)
            try:
                result = combine(result, term, span)
            except ClaimError:
                # If the last two alone disagree, that is the shorter thing to show.
                if len(parts) > 2 and not before.is_number:
                    combine(before, term, previous.to(following))
                raise
        return result

    def _read_term(self, node: Node) -> Term:
        factors = group(factors_of(node), self.scope)
        signs = [factor for factor in factors if factor.kind == "infix" and factor.text in INFIX]
        if not signs:
            return self._juxtaposed(factors)
        parts = [
            list(part)
            for is_sign, part in itertools.groupby(factors, signs.__contains__)
            if not is_sign
        ]
        kinds = {sign.text for sign in signs}
        if len(kinds) > 1 and kinds != {r"\cdot", r"\times"}:
            raise ClaimError("Mixed kinds of product are ambiguous: add parentheses.", node.span)
        if any(factor.is_("infix", "/") for part in parts[:-1] for factor in part):
            raise ClaimError(
                r"A product after `/` is ambiguous: write `\frac{a}{b} c` or `a/(bc)`.", node.span
            )
        operands = [part[0] if len(part) == 1 else joined("product", part) for part in parts]
        if any(map(is_dots, operands)) and kinds & {r"\odot", r"\otimes"}:
            raise ClaimError("An ellipsis can stand only in an ordinary product.", node.span)
        combine = INFIX[r"\cdot" if r"\cdot" in kinds else signs[0].text]
        return self._fold(partial(combine, self), self._sequence(operands, evaluate.multiplied))

    def _read_product(self, node: Node) -> Term:
        return self._juxtaposed(node.children)

    def _juxtaposed(self, factors: Sequence[Node]) -> Term:
        span = factors[0].span.to(factors[-1].span)
        if any(factor.kind == "infix" for factor in factors[:-2]):
            raise ClaimError(
                r"`a/bc` is ambiguous: write `\frac{a}{bc}`, `a/(bc)` or `\frac{a}{b} c`.", span
            )
        if len(factors) > 2 and factors[-2].kind == "infix":
            return self.divide(self._juxtaposed(factors[:-2]), self.term(factors[-1]), span)
        for first, second in itertools.pairwise(factors):
            if first.kind == base_of(second).kind == "number":
                raise ClaimError(
                    r"Two numbers stand side by side: put `\times` between them.",
                    first.span.to(second.span),
                )
        if len(factors) == 1:
            return self.term_or_subspace(factors[0])
        return self._fold(self.times, self._sequence(factors, evaluate.multiplied))

    def _read_frac(self, node: Node) -> Term:
        if is_derivative(node, self.scope):
            return operators.partial_derivative(self, node, None)
        numerator, denominator = map(self.term, node.children)
        return self.divide(numerator, denominator, node.span)

    def _read_sqrt(self, node: Node) -> Term:
        return self.function("sqrt", self.term(node.children[0]), node.span)

    def _read_reach(self, node: Node) -> Term:
        return operators.reach(self, node)

    # Ellipses, rows and matrices

    def _sequence(
        self, items: Sequence[Node], combine: Callable[[Value], Value]
    ) -> list[tuple[Term, Span]]:
        """A term for each item that is written out, and one for each run of items."""
        parts = with_runs(items)
        if len(parts) == len(items):
            return [(self.term(item), item.span) for item in items]
        with self.scope.within(in_ellipsis=True):
            written = {
                at: self.term(part) for at, part in enumerate(parts) if isinstance(part, Node)
            }
        return [
            (
                written[at]
                if isinstance(part, Node)
                else self.run(part, combine, int(len(parts) == 1)),
                part.span,
            )
            for at, part in enumerate(parts)
        ]

    def run(
        self,
        run: Run,
        combine: Callable[[Value], Value],
        shortest: int,
        skip: tuple[int, int] = (0, 0),
    ) -> Term:
        """The terms of a run, less `skip` at its start and at its end."""
        first, last = self.term(run.first), self.term(run.last)
        if not (first.whole and last.whole):
            raise ClaimError(
                "The two terms beside an ellipsis must differ in exactly one index, "
                f"but `{run.first.span.tex}` and `{run.last.span.tex}` are not both whole numbers.",
                run.span,
            )
        start, end = self.scope.size_of(first, run.span), self.scope.size_of(last, run.span)
        step = direction(start, end)
        length = (end - start) * step + 1
        self.scope.model.dimensions.require(length - shortest)
        with self.scope.counting(
            run.counter, (start, end) if step == 1 else (end, start), run.span
        ) as counter:
            body = self.term(run.template)
        return self.loop(
            Loop(counter, start + step * skip[0], length - sum(skip), step, combine), body, run.span
        )

    def row(self, items: Sequence[Node], span: Span) -> Term:
        return self.join(
            [term for term, _ in self._sequence(items, evaluate.side_by_side)], COLUMNS, span
        )

    def _read_row(self, node: Node) -> Term:
        return self.row(node.children, node.span)

    def _read_cell(self, node: Node) -> Term:
        return self.term(node.children[0])

    def _read_matrix(self, node: Node) -> Term:
        rows = [row for row in node.children if not is_dots(row)]
        if not rows:
            raise ClaimError("This matrix is empty.", node.span)
        dotted = any(is_dots(cell) for row in node.children for cell in row.children)
        for row in rows:
            if len(row.children) == len(rows[0].children) and [c.text for c in row.children] != [
                c.text for c in rows[0].children
            ]:
                raise ClaimError(
                    "Empty cells are decoration, not zeros: write the zeros, or use "
                    r"`\operatorname{diag}`.",
                    row.span,
                )
        if not dotted:
            return self._blocks(node)
        return self.join(
            [term for term, _ in self._sequence(node.children, evaluate.stacked)], ROWS, node.span
        )

    def _blocks(self, node: Node) -> Term:
        """A matrix written in full. Among blocks, `0` and `I` take their neighbours' sizes."""
        cells = [[self.term(cell) for cell in row.children] for row in node.children]
        if not all(cell.is_number for row in cells for cell in row):
            cells = [
                [self.zeros(cell.span) if is_zero(cell) else cell for cell in row] for row in cells
            ]
        for row in cells:
            for above, cell in zip(cells[0], row if len(row) == len(cells[0]) else []):
                self.agree(row[0].shape[0], cell.shape[0])
                self.agree(above.shape[1], cell.shape[1])
        rows = [self.join(row, COLUMNS, syntax.span) for row, syntax in zip(cells, node.children)]
        return self.join(rows, ROWS, node.span)

    def _read_bracket(self, node: Node) -> Term:
        items = node.children
        if node.text == r"\langle" and len(items) == 2:
            left, right = map(self.term, items)
            product = self.entrywise_product(left, right, node.span)
            return self.make(op.sum_of_entries, (product,), NUMBER, node.span)
        if _inside_norm(node):
            return self._norm(node, None, node.span)
        if node.text in ("(", "[") and len(items) > 1:
            return self.row(items, node.span)
        if len(items) > 1 or node.text == r"\langle":
            raise ClaimError(f"`{node.span.tex}` has no meaning here.", node.span)
        if node.text == r"\lvert":
            return self.bars(self.term(items[0]), node.span)
        return self.term_or_subspace(items[0])

    def _norm(self, bracket: Node, subscript: Node | None, span: Span) -> Term:
        inside = self.term(_inside_norm(bracket) or bracket)
        kind = label(subscript).replace(r"\mathrm{F}", "F") if subscript else ""
        norms = op.VECTOR_NORMS if inside.is_vector else op.MATRIX_NORMS
        if kind in norms:
            return self.make(norms[kind], (inside,), NUMBER, span, whole=kind == "0")
        if not inside.is_vector or subscript is None or len(subscript.children) > 1:
            raise ClaimError(
                rf"`{span.tex}` is ambiguous for a matrix: write `\|A\|_F`, or `\|A\|_2` for the "
                "spectral norm.",
                span,
            )
        p = self.need_number(
            self.term(subscript.children[0]), "The order of a norm", subscript.span
        )
        return self.make(op.p_norm, (inside, p), NUMBER, span)

    # Names and scripts

    def _read_factor(self, node: Node) -> Term:
        """A subscript applies before a superscript, whichever is typed first."""
        base, span = base_of(node), node.span
        subscript, above = scripts_of(node)
        if base.kind == "name":
            if (
                base.text in ("e", r"\mathrm{e}")
                and not self.scope.knows(base.text)
                and len(above) == 1
                and not subscript
            ):
                return self.function(
                    "exp", self.need_number(self.term(above[0]), "An exponent", above[0].span), span
                )
            term, subscript, above = self._named(node)
        elif _inside_norm(base):
            term, subscript = self._norm(base, subscript, span), None
        else:
            term = self.term_or_subspace(base)
        if subscript:
            whole, term = term, self._part(term, subscript, span)
            if term.is_number and not whole.is_vector and above:
                self._refuse_ambiguous_entry(node, above[0])
        for script in above:
            term = self._raised(term, script, span)
        return term

    _read_name = _read_factor

    def _refuse_ambiguous_entry(self, node: Node, script: Node) -> None:
        inverts = script.kind == "negative" and node.children[1].text == "^"
        if inverts or script.kind == "symbol" or self._is_transpose(script):
            raise ClaimError(
                f"`{node.span.tex}` is ambiguous: write `(A^{{{script.span.tex}}})_{{ij}}` or "
                f"`(A_{{ij}})^{{{script.span.tex}}}`.",
                node.span,
            )

    def _is_transpose(self, script: Node) -> bool:
        if script.is_("name", "T") and self.scope.knows("T"):
            raise ClaimError(
                r"`^T` is ambiguous, since T is also a declared name: write `^\top`, or `^{(T)}` "
                "for the power.",
                script.span,
            )
        return script.is_("name", "T") or script.is_("symbol", r"\top")

    def _raised(self, term: Term, script: Node, span: Span) -> Term:
        if term.subspace != script.is_("symbol", r"\perp"):
            raise ClaimError(r"`^\perp` applies to a subspace, and nothing else does.", span)
        if term.subspace:
            return self.make(op.complement, (term,), term.shape, span, subspace=True)
        if self._is_transpose(script):
            return self.transpose(term, span)
        if script.is_("symbol", *POSTFIX):
            return POSTFIX[script.text](self, term, span)
        if script.kind == "negative" and self._is_transpose(script.children[0]):
            return self.transpose(self.inverse(term, span), span)
        return self.power(term, self.term(script), span)

    def _part(self, term: Term, subscript: Node, span: Span) -> Term:
        slots, axes = slots_of(subscript), [ROWS, COLUMNS]
        if term.is_vector and len(subscript.children) == 1:
            slots, axes = subscript.children, [ROWS if term.is_column else COLUMNS]
        if len(slots) != len(axes) or term.subspace:
            raise ClaimError(
                f"`{span.tex}` has the wrong number of indices for something "
                f"{describe(term.shape)}: "
                "write `x_i` for a vector, and `A_{ij}`, `A_{i,:}` or `A_{:,j}` for a matrix.",
                span,
            )
        for slot, axis in zip(slots, axes):
            if slot.kind != "slice":
                term = self.pick(term, axis, self.term(slot), span)
            elif slot.children:
                first, last = map(self.size, slot.children)
                term = self.cut(term, axis, first, last, span)
        return term

    def _named(
        self, node: Node, args: Sequence[Node] = ()
    ) -> tuple[Term, Node | None, tuple[Node, ...]]:
        """What a name stands for, called on `args` if it is a function, and any other scripts."""
        spelling = name, subscript, above = self.scope.spelling(node)
        meaning, slots = self.scope.meaning(spelling)
        if meaning is None:
            return self._builtin_constant(name, subscript, node), None, above
        indices, values = [self.term(slot) for slot in slots], [self.term(arg) for arg in args]
        span = node.span.to(args[-1].span) if args else node.span
        if isinstance(meaning, Term):
            return meaning, subscript, above
        wanted = len(meaning.inputs if isinstance(meaning, Variable) else meaning.parameters)
        if wanted != len(args):
            raise ClaimError(
                f"`{name}` is a function of {wanted} argument{'s' * (wanted > 1)}, but is given "
                f"{len(args)}.",
                node.span,
            )
        if isinstance(meaning, Variable):
            term = self._sampled(meaning, indices, values, span)
        else:
            term = self.defined(meaning, indices, values, span)
        return term, None if slots else subscript, above

    def _builtin_constant(self, name: str, subscript: Node | None, node: Node) -> Term:
        if name == r"\pi" and not subscript:
            return self.number(math.pi, node.span)
        if name in (*IDENTITY, *FILLS) and not (subscript and len(subscript.children) > 1):
            if subscript:
                rows, columns = self.shape(subscript.children[0])
            else:
                rows, columns = unknown(), unknown() if FILLS.get(name) is np.zeros else ONE
            if name in IDENTITY:
                term = self.constant(
                    op.identity, (rows, rows if columns is ONE else columns), node.span
                )
            else:
                term = self.constant(FILLS[name], (rows, columns), node.span)
            self.scope.unsized += [term] * (FILLS.get(name) is not np.zeros)
            return term
        span = base_of(node).span if name == base_of(node).text else node.span
        if self.scope.knows(name):
            raise ClaimError(
                f"`{name}` is declared only with a subscript, and a different number of indices.",
                node.span,
            )
        if name.startswith(r"\mathrm") and len(name) > len(r"\mathrm{x}"):
            raise UndeclaredError(
                f"Unknown function `{span.tex}`: define it with `:=`, or bind the page's code "
                r"with `\mathtt`.",
                span,
            )
        raise UndeclaredError(
            f"`{span.tex}` is not declared. Introduce it before the first display, as in "
            rf"`{name} \in \mathbb{{R}}^n`, "
            rf"`{name} \in \{{1, \dots, n\}}` or `{name} := \dots`.",
            span,
        )

    def _sampled(
        self, variable: Variable, indices: list[Term], args: list[Term], span: Span
    ) -> Term:
        """A member of a family, or the value of a random function."""
        term = variable.term
        if variable.members:
            term = self.pick(term, ROWS, indices[0], span, variable.members[0])
        for shape, arg in zip(variable.inputs, args):
            if not self.alike(shape, arg.shape):
                raise ClaimError(
                    f"Shapes do not agree in `{span.tex}`: the function takes {describe(shape)}, "
                    f"not {describe(arg.shape)}.",
                    span,
                )
        if args:
            term = self.make(
                evaluate.smooth, (term, *args), (variable.shape[0] * variable.shape[1], ONE), span
            )
        return self.reshape(term, variable.shape, span)

    def defined(
        self, definition: Definition, indices: list[Term], args: list[Term], span: Span
    ) -> Term:
        if definition.term:
            return definition.term
        if definition.reading:
            raise ClaimError(f"`{definition.name}` is defined in terms of itself.", span)
        parameters = [self._parameter(name, arg) for name, arg in zip(definition.parameters, args)]
        names = dict(zip(definition.indices + definition.parameters, indices + parameters))
        bindings = [
            (parameter, arg) for parameter, arg in zip(parameters, args) if parameter is not arg
        ]
        definition.reading = definition.used = True
        try:
            with self.scope.within(
                locals=names, bindings=self.scope.bindings + bindings if names else []
            ):
                body = self._body(definition)
        finally:
            definition.reading = False
        for name, index in zip(definition.indices, indices):
            self.scope.refuse_capture(name, index, body)
        facts: dict[str, Any] = {"whole": body.whole, "subspace": body.subspace}
        if not names:
            definition.term = self.make(
                op.same,
                (body,),
                body.shape,
                definition.span,
                name=definition.name,
                size=body.size,
                **facts,
            )
            return definition.term
        if not bindings:
            return body
        inner, outer = zip(*bindings)
        term = self.make(
            evaluate.substitute, (body, *outer), body.shape, span, lazy=True, detail=inner, **facts
        )
        term.free = (body.free - set(inner)).union(*(arg.free for arg in outer))
        return term

    def _parameter(self, name: str, arg: Term) -> Term:
        """A parameter named after a variable is that variable, so other definitions follow it."""
        declared = self.scope.names.get((name, 0))
        if (
            isinstance(declared, Term)
            and declared.run is None
            and not declared.whole
            and self.alike(declared.shape, arg.shape)
        ):
            return declared
        return arg if arg.size else Term(None, (), arg.shape, arg.span, name=name, whole=arg.whole)

    def _body(self, definition: Definition) -> Term:
        if definition.result is None:
            return self.term_or_subspace(definition.body)
        (position, count), (call, *rest) = (
            definition.result,
            group(factors_of(definition.body), self.scope),
        )
        if rest or call.kind != "call" or call.children[0].kind != "code":
            raise ClaimError(
                r"Several results must come from one call, as in `(a, B) := \mathtt{f}(A)`.",
                definition.body.span,
            )
        return self._code(call.children[0], call.children[1:], count, call.span)[position]

    # Calls

    def _read_code(self, node: Node) -> Term:
        if callable(self.scope.model.functions.get(node.text)):
            raise ClaimError(
                f"`{node.span.tex}` is a function: give it arguments in parentheses.", node.span
            )
        return self._code(node, (), None, node.span)[0]

    def _code(self, head: Node, items: Sequence[Node], count: int | None, span: Span) -> list[Term]:
        args, passers = [], []
        for item in items:
            meaning = (
                self.scope.meaning(self.scope.spelling(item))[0] if item.kind == "name" else None
            )
            if isinstance(meaning, Variable):
                args.append(meaning.term)
                passers.append(code.function_passer(meaning))
            else:
                args.append(term := self.term(item))
                listed = item.kind == "bracket" and len(item.children) > 1
                passers.append(
                    code.passer(term, flat=term.is_vector and (listed or term.run is evaluate.pick))
                )
        key = head.text, count, tuple(args)
        if key not in self.scope.calls:
            self.scope.calls[key] = code.results(self.scope, head.text, args, passers, count, span)
        return self.scope.calls[key]

    def _read_call(self, node: Node) -> Term:
        (head, *items), span = node.children, node.span
        name = base_of(head).text
        if head.kind == "code":
            return self._code(head, items, None, span)[0]
        if not is_builtin(head, self.scope):
            term, subscript, above = self._named(head, items)
            if subscript or above:
                raise ClaimError(
                    "Put the script after the function's arguments, as in `f(x)^2`.", head.span
                )
            return term
        if name == EXPECTATION and len(items) == 1:
            return operators.expectation(self, head, items[0], span)
        if name in ("min", "max"):
            terms = [] if any(map(is_dots, items)) else [self.term(item) for item in items]
            if len(terms) > 1:
                terms = [
                    self.need_number(t, f"Each argument of `{name}`", item.span)
                    for t, item in zip(terms, items)
                ]
            term = self.extreme(name, terms, self.row(items, span), span)
        elif len(items) == 1 or name == "diag":
            argument = (
                self.term_or_subspace(items[0]) if len(items) == 1 else self._numbers(items, span)
            )
            term = self.function(name, argument, span)
        else:
            raise ClaimError(f"`{head.span.tex}` takes one argument, not {len(items)}.", span)
        subscript, above = scripts_of(head)
        if subscript or (
            above and not (term.is_number and len(above) == 1 and above[0].kind == "number")
        ):
            raise ClaimError(
                rf"`{head.span.tex}` is ambiguous: only a plain power, as in `\cos^2 \theta`, may "
                "stand here.",
                head.span,
            )
        return self.power(term, self.term(above[0]), span) if above else term

    def _numbers(self, items: Sequence[Node], span: Span) -> Term:
        row = self.row(items, span)
        if not row.is_vector:
            raise ClaimError(
                "The entries in this list must be numbers. Write blocks in a `bmatrix`.", span
            )
        return row


def is_zero(term: Term) -> bool:
    return not term.args and term.size is not None and term.size.constant == 0


def _inside_norm(node: Node) -> Node | None:
    """What stands between double bars, which some authors type as two single ones."""
    if node.kind != "bracket" or len(node.children) != 1:
        return None
    inner = node.children[0]
    if (
        node.text == r"\lvert"
        and inner.is_("bracket", r"\lvert")
        and node.span.tex.startswith("||")
        and len(inner.children) == 1
    ):
        return inner.children[0]
    return inner if node.text == r"\lVert" else None
