"""Expands `--8<-- "file"` lines, remembering where each included line came from."""

import ast
import re
import textwrap
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from mathcheck.pages.blocks import Fault, Line

MAX_LINES = 100_000

_INCLUDE = re.compile(r"(?P<prefix>[> ]*)(?P<escape>;?)-+8<-+(?P<target>.*)")
_SECTION = re.compile(r"-+8<-+ *\[ *(?P<edge>start|end) *: *(?P<name>[\w-]+) *\]")
_TARGET = re.compile(r""" +(["'])(?P<file>.+?)(?::(?P<part>\w[\w-]*|\d*:\d*))?\1 *""")
# A page takes several functions from one file.
_parsed = lru_cache(maxsize=32)(ast.parse)


class _IncludeError(Exception):
    pass


def split_lines(text: str) -> list[str]:
    """Lines as Markdown sees them."""
    return text.expandtabs(4).split("\n")


@dataclass
class Expansion:
    root: Path
    lines: list[Line] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)

    def add(self, line: Line, within: tuple[Path, ...] = ()) -> None:
        match = _INCLUDE.fullmatch(line.text)
        if not match:
            self.lines.append(line)
        elif match["escape"]:
            self.lines.append(Line(line.text.replace(";", "", 1), line.number, line.origin))
        else:
            try:
                self._include(match["prefix"], match["target"], line.number, within)
            except _IncludeError as error:
                self.faults.append(Fault("code", len(self.lines), f"{line.text.strip()}\n{error}"))
                self.lines.append(Line(match["prefix"], line.number, line.origin))

    def _include(self, prefix: str, target: str, number: int, within: tuple[Path, ...]) -> None:
        match = _TARGET.fullmatch(target)
        if not match:
            raise _IncludeError('Write an include alone on its line, as --8<-- "path/to/file.py".')
        name, path = match["file"], (self.root / match["file"]).resolve()
        if not path.is_relative_to(self.root):
            raise _IncludeError(f"{name} is outside the project's folder, {self.root}.")
        if path in within:
            raise _IncludeError(f"{name} includes itself.")
        if len(self.lines) > MAX_LINES:
            raise _IncludeError(f"With its includes, the page has over {MAX_LINES:,} lines.")
        self.files.add(path)
        try:
            lines = split_lines(path.read_text("utf-8-sig").rstrip())
            rows = _select(lines, match["part"]) if match["part"] else range(len(lines))
        except OSError as error:
            raise _IncludeError(f"Cannot read {name} in {self.root}: {error.strerror}.") from error
        except (UnicodeError, SyntaxError) as error:
            raise _IncludeError(f"Cannot read {name}: {error}.") from error
        for row, text in zip(rows, textwrap.dedent("\n".join(lines[r] for r in rows)).split("\n")):
            if not _SECTION.search(text):
                self.add(Line(prefix + text, number, f"{name}:{row + 1}"), (*within, path))


def _select(lines: list[str], part: str) -> range:
    """The rows of a line range, a marked section, or a top-level function or class."""
    if re.fullmatch(r"[\d:]+", part):
        first, _, last = part.partition(":")
        if rows := range(len(lines))[max(int(first or 1), 1) - 1 : int(last or len(lines))]:
            return rows
        raise _IncludeError(f"The file has no lines in the range {part}.")
    edges = {
        mark["edge"]: row
        for row, text in enumerate(lines)
        if (mark := _SECTION.search(text)) and mark["name"] == part
    }
    if "start" in edges:
        return range(edges["start"], edges.get("end", len(lines)))
    for node in reversed(_parsed("\n".join(lines)).body):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == part:
            start = min(item.lineno for item in (node, *node.decorator_list))
            return range(start - 1, node.end_lineno or start)
    raise _IncludeError(f"The file has no function, class or section named {part}.")
