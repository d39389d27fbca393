"""Edits Python source and keeps its comments and layout."""

import ast
import io
import tokenize
from collections.abc import Mapping
from functools import cache
from itertools import accumulate


def replace_statements(source: str, replacements: Mapping[ast.stmt, list[str]]) -> str:
    """Puts a list of simple statements in the place of each statement of `source`."""
    text = source.encode()  # A node's columns count bytes.
    starts = [0, *accumulate(map(len, text.splitlines(keepends=True)))]
    for node in sorted(replacements, key=lambda n: (n.lineno, n.col_offset), reverse=True):
        assert node.end_lineno and node.end_col_offset
        line = starts[node.lineno - 1]
        start, end = line + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
        separator = b"; " if text[line:start].strip() else b"\n" + text[line:start]
        text = text[:start] + separator.join(map(str.encode, replacements[node])) + text[end:]
    return text.decode()


@cache
def indented(source: str) -> str:
    """One level deeper. A string of several lines keeps its value, unless it is a docstring."""
    inside_strings = {
        row
        for token in tokenize.generate_tokens(io.StringIO(source).readline)
        if token.line[: token.start[1]].strip()
        for row in range(token.start[0] + 1, token.end[0] + 1)
    }
    rows = enumerate(source.split("\n"), 1)
    return "\n".join(
        f"    {line}" if line and row not in inside_strings else line for row, line in rows
    )
