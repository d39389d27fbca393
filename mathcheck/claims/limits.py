"""How large a formula may be. docs/authors/limits.md states each of these, and a test holds it to them."""

from .errors import ClaimError, Span

CHARACTERS = 5_000
"""In one formula."""
NESTING = 30
"""Brackets, scripts and operators inside one another."""
DEPTH = 150
"""Operations inside one another, once definitions are substituted."""
OPERATIONS = 10_000
"""In one display, once definitions are substituted."""
DIMENSIONS = 12
"""Letters that stand for sizes or indices, under one set of hypotheses."""
SIZE = 50
"""Rows or columns of a declared matrix, and members of a family."""
LOOP = 10_000
"""Terms of one sum, product or ellipsis, and the power of a matrix."""
ARRAY = 4_000_000
"""Numbers in one intermediate result, over all the samples of one size."""
WORK = 300_000_000
"""Numbers computed for one display."""
STEP_WORK = 3_000
"""What one operation or one call of the page's code counts as, however small its result."""


def enforce(amount: int, limit: int, what: str, span: Span) -> None:
    if amount > limit:
        raise ClaimError(f"Too large to test: the limit is {limit:,} {what}.", span)
