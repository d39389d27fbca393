"""Typesets formulas at build time, with MathJax under Node."""

import json
import re
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from mathcheck.cache import Cache
from mathcheck.render.npm import find_tool, node_modules, run_tool

_PACKAGES = ("@mathjax/src@4.1.3", "@mathjax/mathjax-tex-font@4.1.3")
_SCRIPT = Path(__file__).with_name("typeset.cjs")
_GLYPH = re.compile(r"mjx-c[0-9A-F]+\b")
_GLYPH_RULE = re.compile(r"^mjx-c\.(mjx-c[0-9A-F]+)\b[^,{}]*\{[^{}]*\}\s*", re.MULTILINE)

Source = tuple[str, bool]
"""LaTeX, and whether it is a display."""


def source_of(tex: str, *, display: bool) -> Source:
    first, _, rest = tex.strip().partition("\n")
    return f"{first}\n{textwrap.dedent(rest)}".strip(), display


@dataclass(frozen=True)
class Typeset:
    html: str
    plain: str
    error: str


class Typesetter:
    def __init__(self, cache: Cache) -> None:
        self.formulas: dict[Source, Typeset] = {}
        self._cache = cache
        self._stylesheet: str | None = cache.get("stylesheet", "")

    def typeset(self, wanted: Mapping[str, Iterable[Source]]) -> None:
        """Fills `formulas`, starting Node at most once. Each group has one cache entry."""
        groups = {f"formulas {name}": set(sources) for name, sources in wanted.items()}
        stored = {name: self._cache.get(name, "") or {} for name in groups if groups[name]}
        for entry in stored.values():
            self.formulas |= entry
        if missing := sorted(set().union(*groups.values()) - self.formulas.keys()):
            self._run(missing)
        for name, entry in stored.items():
            if entry.keys() != groups[name]:
                self._cache.put(
                    name, "", {source: self.formulas[source] for source in groups[name]}
                )

    def stylesheet(self, html: str) -> str:
        """MathJax's styles, without the rules for glyphs that `html` does not use."""
        used = set(_GLYPH.findall(html))
        whole = self._stylesheet or self._run([])
        needed = _GLYPH_RULE.sub(lambda rule: rule[0] if rule[1] in used else "", whole)
        return re.sub(r"\n\s*", "", needed)

    def _run(self, sources: list[Source]) -> str:
        command = [find_tool("node"), str(_SCRIPT), str(node_modules(*_PACKAGES))]
        answer = json.loads(run_tool(command, json.dumps(sources)))
        self.formulas |= {s: Typeset(**f) for s, f in zip(sources, answer["formulas"], strict=True)}
        self._stylesheet = str(answer["stylesheet"])
        self._cache.put("stylesheet", "", self._stylesheet)
        return self._stylesheet


def font_files() -> list[Path]:
    return sorted((node_modules(*_PACKAGES) / "@mathjax/mathjax-tex-font/chtml/woff2").iterdir())
