"""The HTML of formulas, their marks and their counterexamples.

Formulas pass through Markdown as plain text, which is what the table of contents and the search
index should hold. `insert_typeset` puts MathJax's markup in afterwards. All elements are phrasing
content, since a display may stand in the middle of a paragraph.
"""

import re
from collections.abc import Iterator, Mapping
from html import escape, unescape

from mathcheck.claims.verdict import Binding, Counterexample
from mathcheck.pages.blocks import Page
from mathcheck.render.mathjax import Source, Typeset, source_of
from mathcheck.results import CheckedPage, Failure

Formulas = Mapping[Source, Typeset]

_PLACEHOLDER = re.compile(r'(<span class="mc-(inline|formula)" data-tex="([^"]*)"[^>]*>)[^<]*')
_MARKS = {
    "holds": ("✓", "Tested"),
    "defines": ("≔", "Definition"),
    "false": ("✗", "Refuted"),
    "unchecked": ("○", "Not checked"),
}


def page_sources(page: Page) -> list[Source]:
    return [source_of(maths.tex, display=maths.display) for maths in page.maths]


def counterexample_sources(checked: CheckedPage) -> Iterator[tuple[int, Source]]:
    for result in checked.results:
        for verdict in result.verdicts:
            if verdict.counterexample and not result.failures:
                for binding in (*verdict.counterexample.variables, *verdict.counterexample.sides):
                    yield verdict.line, _equation(binding)


def typesetting_failures(page: Page, formulas: Formulas) -> list[Failure]:
    failures = []
    for maths, source in zip(page.maths, page_sources(page)):
        if error := formulas[source].error:
            macro = re.search(r"\\[a-zA-Z]+", error)
            before = maths.tex[: max(maths.tex.find(macro[0]), 0)] if macro else ""
            message = f"This formula cannot be typeset: {error}\n{source[0][:2000]}"
            failures.append(Failure(maths.start[0] + before.count("\n"), message))
    return failures


def inline_html(source: Source, formulas: Formulas) -> str:
    plain = escape(formulas[source].plain)
    return f'<span class="mc-inline" data-tex="{_attribute(source[0])}">{plain}</span>'


def display_html(source: Source, outcome: str, message: str, identifier: str) -> str:
    symbol, label = _MARKS[outcome]
    return (
        f'<span class="mc-display" data-search-exclude="">{_scrolling(source)}'
        f'<button type="button" class="mc-mark mc-{outcome}" popovertarget="{identifier}" '
        f'aria-label="{label}: details" title="{_attribute(message)}">{symbol}</button>'
        f'<span class="mc-note" id="{identifier}" popover="">{escape(message)} '
        '<button type="button" class="mc-copy-tex">Copy LaTeX</button></span></span>'
    )


def counterexample_html(example: Counterexample) -> str:
    def row(label: str, bindings: tuple[Binding, ...]) -> str:
        values = "".join(_scrolling(_equation(binding)) for binding in bindings)
        return f'<span class="mc-values"><span>{label}</span>{values}</span>' if bindings else ""

    remark = f"<span>{escape(example.remark)}</span>" if example.remark else ""
    rows = row("Counterexample", example.variables) + row("This gives", example.sides)
    return f'<span class="mc-counterexample" data-search-exclude="">{rows}{remark}</span>'


def insert_typeset(html: str, formulas: Formulas) -> str:
    return _PLACEHOLDER.sub(
        lambda found: found[1] + formulas[unescape(found[3]), found[2] == "formula"].html, html
    )


def _scrolling(source: Source) -> str:
    return f'<span class="mc-formula" data-tex="{_attribute(source[0])}" tabindex="0"></span>'


def _equation(binding: Binding) -> Source:
    return source_of(f"{binding.name} = {binding.value}", display=True)


def _attribute(text: str) -> str:
    return escape(text).replace("\n", "&#10;")
