"""Presents a Jupyter notebook as Markdown lines that keep their places in the file."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mathcheck.pages.blocks import Line

CELL_END = re.compile(r"<!-- end of cell (\d+) -->")
"""Markdown keeps this comment, so the page's HTML can be cut into cells again."""
_INDENT = "    "


def notebook_lines(text: str) -> list[Line]:
    """Raises `ValueError`, `LookupError` or `TypeError` for what is not a notebook."""
    lines: list[Line] = []
    starts = [match.end() for match in re.finditer(r'(?<!\\)"source"\s*:\s*', text)]
    for index, (cell, start) in enumerate(zip(json.loads(text)["cells"], starts, strict=True)):
        # Jupyter saves a source as a list with one line of the cell to a line of the file.
        step = int(text.startswith("[\n", start))
        first = text.count("\n", 0, start) + 1 + step
        source = "".join(cell["source"]).expandtabs(4).split("\n")
        body = [Line(line, first + step * offset) for offset, line in enumerate(source)]
        if cell["cell_type"] in ("markdown", "code") and any(map(str.strip, source)):
            lines += _code_cell(body, cell["metadata"]) if cell["cell_type"] == "code" else body
            lines += [
                Line(end, body[-1].number) for end in ("", f"<!-- end of cell {index} -->", "")
            ]
    return lines


def _code_cell(body: list[Line], metadata: dict[str, Any]) -> Iterator[Line]:
    first, indent = body[0].number, ""
    if "alt" in metadata:
        indent = _INDENT
        yield Line(f'!!! figure "{" ".join(metadata["alt"].split())}"', first)
        yield Line(indent + " ".join(metadata.get("caption", "").split()), first)
        yield Line("", first)
    fence = "```" + max(re.findall("`*", "".join(line.text for line in body)), key=len)
    yield Line(f"{indent}{fence}python", first)
    for line in body:
        drawing_set_up = line.text.startswith("%matplotlib")
        yield Line("" if drawing_set_up else indent + line.text, line.number)
    yield Line(indent + fence, body[-1].number)
