"""Reads hypotheses: what they declare, define, construct and filter."""

import itertools
from collections.abc import Sequence

import numpy as np

from . import code, evaluate, limits
from . import operations as op
from .ellipses import is_dots
from .errors import ClaimError, Span, UndeclaredError
from .grouping import factors_of
from .links import ORDERS, SETS, Chain, links, read_set
from .resolve import Resolver, is_zero
from .scope import Definition, Scope, base_of, label, leaves, plain_spelling, slots_of
from .sizes import NUMBER, ONE, Letter, Shape, Size
from .terms import Domain, Link, Term, Variable, walk
from .tokens import Node

SIZE_RELATIONS = {
    "=": np.equal,
    r"\ne": np.not_equal,
    "<": np.less,
    r"\le": np.less_equal,
    ">": np.greater,
    r"\ge": np.greater_equal,
}
INTEGERS = Size.of(-3), Size.of(5)


def assume(resolver: Resolver, chains: Sequence[Chain]) -> list[Definition]:
    """Take in the hypotheses, in any order, and return their definitions."""
    definitions = [found for chain in chains for found in define(resolver.scope, chain)]
    chains = [chain.rest() if chain.relations[0] == ":=" else chain for chain in chains]
    conditions = []
    # Indices come first, so that an index used as a size is not taken for a new dimension.
    for chain in sorted(
        (chain for chain in chains if chain.relations), key=lambda c: not _listed_range(c)
    ):
        if not _declare(resolver, chain):
            conditions.append(chain)
    # Conditions on sizes come first, since they can make shapes agree.
    for chain in sorted(conditions, key=lambda chain: not _on_sizes(resolver.scope, chain)):
        for link in links(resolver, _against_last(chain)):
            _condition(resolver, link)
    return definitions


def _new_name(node: Node, parameters_in: Node | None = None) -> tuple[str, tuple[str, ...]]:
    """The name that a node introduces, and the letters of its subscript that are indices."""
    name, subscript, above = plain_spelling(node)
    labels = [label(script) for script in above]
    if base_of(node).kind != "name" or not all(_is_label(script) for script in above):
        raise ClaimError(
            f"`{node.span.tex}` is not a name. A name is a letter, with any font, accent, star, "
            "prime or label.",
            node.span,
        )
    name += "".join(f"^{{{text}}}" for text in labels)
    if subscript is None:
        return name, ()
    used = {leaf.text for leaf in leaves(parameters_in)} if parameters_in else set()
    letters = tuple(slot.text for slot in slots_of(subscript))
    lower_case = all(
        slot.kind == "name" and slot.text.islower() and "{" not in slot.text
        for slot in slots_of(subscript)
    )
    if lower_case and len(set(letters)) == len(letters) <= 2 and used & set(letters):
        return name, letters
    return f"{name}_{{{label(subscript)}}}", ()


def _is_label(script: Node) -> bool:
    """A superscript that cannot be meant as a power: a capital, a word, or `(1)`."""
    if script.is_("bracket", "("):
        return [child.kind for child in script.children] == ["number"]
    return (
        script.kind == "name"
        and script.text != "T"
        and (script.text.isupper() or script.text.startswith(r"\mathrm"))
    )


def define(scope: Scope, chain: Chain) -> list[Definition]:
    """Record what a statement defines, if it starts with `:=`."""
    if chain.relations[:1] != (":=",):
        return []
    if len(chain.sides[0]) > 1 or len(chain.sides[1]) > 1:
        raise ClaimError(r"Put a list in parentheses, as in `(a, B) := \mathtt{f}(A)`.", chain.span)
    (head,), (body,) = chain.sides[:2]
    if head.is_("bracket", "(") and (count := len(head.children)) > 1:
        definitions = [
            Definition(_new_name(item)[0], body, item.span, result=(at, count))
            for at, item in enumerate(head.children)
        ]
    else:
        named, *call = factors_of(head)
        if len(call) > 1 or (call and not call[0].is_("bracket", "(")):
            raise ClaimError(
                f"`{head.span.tex}` cannot be defined: `:=` needs a name such as `y`, `a_j` or "
                "`g(c)`.",
                head.span,
            )
        parameters = tuple(_new_name(item)[0] for item in (call[0].children if call else ()))
        if len(set(parameters)) < len(parameters):
            raise ClaimError("Each parameter needs a name of its own.", head.span)
        name, indices = _new_name(named, body)
        definitions = [Definition(name, body, named.span, indices, parameters)]
    for definition in definitions:
        scope.introduce(definition.name, len(definition.indices), definition, definition.span)
    return definitions


def read_definition(resolver: Resolver, definition: Definition) -> None:
    """Check a definition that nothing may use. With parameters, only its names can be checked."""
    span = definition.span
    if not definition.indices and not definition.parameters:
        resolver.defined(definition, [], [], span)
        return
    scope = resolver.scope
    for leaf in leaves(definition.body):
        if leaf.kind == "code":
            code.look_up(scope, leaf.text, leaf.span)
    if definition.used:
        return
    args = [scope.names.get((name, 0)) for name in definition.parameters]
    guesses = [arg if isinstance(arg, Term) else resolver.zeros(span) for arg in args]
    indices = [resolver.number(1, span, whole=True)] * len(definition.indices)
    try:
        resolver.defined(definition, indices, guesses, span)
    except UndeclaredError:
        raise
    except ClaimError:
        pass  # The guessed arguments may be at fault, not the definition.


def _listed_range(chain: Chain) -> tuple[Node, ...]:
    """The items of `i \\in \\{1, \\dots, n\\}` or of `i = 1, \\dots, n`."""
    if chain.relations == (r"\in",) and chain.sides[1][0].is_("bracket", r"\{"):
        return chain.sides[1][0].children
    return chain.sides[1] if chain.relations == ("=",) and any(map(is_dots, chain.sides[1])) else ()


def _declare(resolver: Resolver, chain: Chain) -> bool:
    """Introduce the variables that a statement declares, if it is a declaration."""
    scope, items, where = resolver.scope, chain.sides[0], chain.sides[1][0]
    if chain.relations == (":", r"\to"):
        sets = [read_set(resolver, node) for node in (*factors_of(where)[::2], *chain.sides[2])]
        shapes = [found[1] for found in sets if found and found[0] == "real"]
        if len(shapes) != len(sets) or len(chain.sides[1]) + len(chain.sides[2]) > 2:
            raise ClaimError(
                r"Declare a function like `f : \mathbb{R}^n \to \mathbb{R}`.", chain.span
            )
        _add_variables(resolver, items, shapes[-1], inputs=tuple(shapes[:-1]))
    elif listed := _listed_range(chain):
        _add_indices(resolver, items, _ends(resolver, listed, chain.span))
    elif chain.relations != (r"\in",) or len(chain.sides[1]) > 1:
        return False
    elif where.is_("name", r"\mathbb{Z}"):
        _add_indices(resolver, items, INTEGERS)
    elif where.is_("name", r"\mathbb{N}"):
        for item in items:
            if not scope.is_dimension(name := _new_name(item)[0]):
                scope.add_dimension(name, item.span)
    elif any(base_of(where).text == name for name, _ in SETS) and _are_new(scope, items):
        domain, shape = read_set(resolver, where) or ("real", NUMBER)
        _add_variables(resolver, items, shape, domain)
    elif not _are_new(scope, items):
        return False
    elif where.is_("bracket", "["):
        _add_variables(resolver, items, NUMBER)
        return False
    else:
        raise ClaimError(
            rf"Nothing can be declared in `{where.span.tex}`: use `\mathbb{{R}}`, `\mathbb{{S}}` "
            "or a range of indices, or define the name with `:=`.",
            where.span,
        )
    return True


def _are_new(scope: Scope, items: Sequence[Node]) -> bool:
    if any(map(is_dots, items)):
        return True
    return all(
        base_of(item).kind == "name" and scope.meaning(scope.spelling(item))[0] is None
        for item in items
    )


def _ends(resolver: Resolver, items: Sequence[Node], span: Span) -> tuple[Size, Size]:
    """The first and last of a list of consecutive integers, which may have an ellipsis."""
    sizes = [None if is_dots(item) else resolver.bound(item) for item in items]
    steps = [(b - a).constant for a, b in itertools.pairwise(sizes) if a and b]
    if sizes[0] is None or sizes[-1] is None or any(step != 1 for step in steps):
        raise ClaimError(r"A range lists consecutive whole numbers, as in `\{1, \dots, n\}`.", span)
    limits.enforce(
        (sizes[-1] - sizes[0] + 1).bound(), limits.SIZE, "members of a family or range", span
    )
    return sizes[0], sizes[-1]


def _add_indices(resolver: Resolver, items: Sequence[Node], ends: tuple[Size, Size]) -> None:
    scope, dimensions = resolver.scope, resolver.scope.model.dimensions
    for item in items:
        if scope.is_dimension(name := _new_name(item)[0]):
            dimensions.require(resolver.size(item) - ends[0])
            dimensions.require(ends[1] - resolver.size(item))
            continue
        scope.add_letter(letter := Letter(name, "index", ends), item.span)
        term = Term(None, (), NUMBER, item.span, name=name, size=Size.of(letter))
        scope.introduce(name, 0, term, item.span)
        scope.model.variables[term] = Variable(term, NUMBER, index=letter)


def _add_variables(
    resolver: Resolver,
    items: Sequence[Node],
    shape: Shape,
    domain: Domain = "real",
    inputs: tuple[Shape, ...] = (),
) -> None:
    scope, span = resolver.scope, items[0].span.to(items[-1].span)
    entries = shape[0] * shape[1]
    if inputs:
        entries *= sum((rows * columns for rows, columns in inputs), Size.of(2)) * (
            evaluate.WAVES + 1
        )
    named: list[tuple[str, Span, tuple[Size, Size] | None]] = []
    if any(map(is_dots, items)):
        for name, members in _families(items):
            first, last = _ends(resolver, members, span)
            scope.model.dimensions.require(last - first)
            named.append((name, span, (first, last)))
    else:
        named = [(_new_name(item)[0], item.span, None) for item in items]
    for name, where, ends in named:
        held = (ends[1] - ends[0] + 1, entries) if ends else (ONE, entries) if inputs else shape
        term = Term(None, (), held, where, name=name)
        variable = scope.model.variables[term] = Variable(term, shape, domain, ends, inputs)
        scope.introduce(name, int(ends is not None), variable if ends or inputs else term, where)


def _families(items: Sequence[Node]) -> list[tuple[str, list[Node]]]:
    """For `x_1, \\dots, x_N, y_1, \\dots, y_M`, each name with its list of subscripts."""
    families: list[tuple[str, list[Node]]] = []
    for item in items:
        if is_dots(item) and families:
            families[-1][1].append(item)
            continue
        scripts = [script for script in item.children[1:] if script.text == "_"]
        if item.kind != "factor" or len(scripts) != 1 or len(scripts[0].children) != 1:
            raise ClaimError(
                r"Declare a family on its own, like `x_1, \dots, x_N \in \mathbb{R}^D`.", item.span
            )
        name, _ = _new_name(
            Node("factor", "", item.span, tuple(c for c in item.children if c is not scripts[0]))
        )
        if not families or families[-1][0] != name:
            families.append((name, []))
        families[-1][1].append(scripts[0].children[0])
    return families


def _on_sizes(scope: Scope, chain: Chain) -> bool:
    names = [
        leaf.text
        for side in chain.sides
        for item in side
        for leaf in leaves(item)
        if leaf.kind == "name"
    ]
    return all(map(scope.is_dimension, names))


def _against_last(chain: Chain) -> Chain:
    """`U^\\top U = U U^\\top = I` is read as both products being equal to I."""
    if len(chain.relations) < 2 or set(chain.relations) != {"="}:
        return chain
    return Chain((sum(chain.sides[:-1], ()), chain.sides[-1]), ("=",), chain.span)


def _condition(resolver: Resolver, link: Link) -> None:
    model, relation, left, right = resolver.scope.model, link.relation, link.left, link.right
    gap = (
        left.size - right.size if left.size and right.size and relation in SIZE_RELATIONS else None
    )
    if gap and all(letter.role == "dimension" for letter in gap.letters()):
        model.dimensions.require(gap, SIZE_RELATIONS[relation])
        return
    if _construct(resolver, link):
        return
    freak = relation in ("=", r"\in", r"\subseteq", r"\approx", "symmetric", "argmin", "argmax")
    if relation == "=" and left.run is op.determinant and is_zero(right):
        raise ClaimError(
            "Only freak samples would meet this equality. Say that a matrix is singular with "
            r"`\operatorname{rank}(A) < n`.",
            link.span,
        )
    if freak and not (relation == "=" and left.whole and right.whole):
        raise ClaimError(
            f"`{link.span.tex}` cannot be a hypothesis, since only freak samples would meet it. "
            "Define one of its "
            r"variables with `:=` instead, or declare a set such as `\mathbb{S}^n`.",
            link.span,
        )
    for term, other, flipped in ((left, right, False), (right, left, True)):
        if term.run is op.rank and other.size and relation == "=":
            for size in term.args[0].shape:
                model.dimensions.require(size - other.size)
        constant = not other.free and not any(any(part.letters()) for part in walk(other))
        if term in model.variables and relation in ORDERS and constant:
            _bound(
                resolver,
                model.variables[term],
                other,
                is_lower=(relation in (">", r"\ge")) != flipped,
            )
    model.filters.append(link)


def _bound(resolver: Resolver, variable: Variable, bound: Term, is_lower: bool) -> None:
    value = evaluate.Frame(resolver.scope.model, {}, (1,), {})(bound).data.real.item()
    if is_lower:
        variable.low = value if variable.low is None else max(value, variable.low)
    else:
        variable.high = value if variable.high is None else min(value, variable.high)


def _construct(resolver: Resolver, link: Link) -> bool:
    """Narrow a variable's domain, if the link is one that samples can be built to meet."""
    model = resolver.scope.model
    term, domain = _constructible(link)
    variable = model.variables.get(term) if term else None
    if variable is None or variable.index or domain is None:
        return False
    if domain in ("columns", "rows"):
        if variable.domain not in ("real", "columns", "rows"):
            return False
        rows, columns = variable.shape
        model.dimensions.require(rows - columns if domain == "columns" else columns - rows)
    elif variable.domain not in _WIDER.get(domain, ()):
        return False
    variable.domain = domain
    return True


_WIDER = {
    "symmetric": ("real",),
    "semidefinite": ("real", "symmetric"),
    "definite": ("real", "symmetric", "semidefinite"),
}


def _constructible(link: Link) -> tuple[Term | None, Domain | None]:
    relation = link.relation
    if relation in _WIDER:
        return link.left, relation  # type: ignore[return-value]
    for term, other, larger in (
        (link.left, link.right, r"\succ"),
        (link.right, link.left, r"\prec"),
    ):
        if other.detail is np.zeros and relation.startswith(larger):
            return term, "definite" if relation == larger else "semidefinite"
        is_one = other.detail is op.identity or (
            other.size is not None and other.size.constant == 1
        )
        if relation != "=" or not is_one:
            continue
        if term.run is op.multiply and term.args[0] is term.args[1]:
            term = term.args[0]
        if term.run is op.euclidean_norm and term.args[0].is_vector:
            return term.args[0], "columns" if term.args[0].is_column else "rows"
        if term.run is op.matmul:
            first, second = term.args
            if first.run is op.transpose and first.args[0] is second:
                return second, "columns"
            if second.run is op.transpose and second.args[0] is first:
                return first, "rows"
    return None, None
