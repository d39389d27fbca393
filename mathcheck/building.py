"""Checks and typesets pages for a site. The build, pytest and the extension all come here."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from mathcheck.executor.lane import Lane
from mathcheck.executor.pool import check_pages
from mathcheck.pages.blocks import Page
from mathcheck.project import Project
from mathcheck.render.formulas import counterexample_sources, page_sources, typesetting_failures
from mathcheck.render.mathjax import Typesetter
from mathcheck.results import CheckedPage, Failure, describe


def check_and_typeset(
    pages: Sequence[Page], project: Project, typesetter: Typesetter, early: Lane | None = None
) -> list[CheckedPage]:
    sources = {str(page.path.resolve()): page_sources(page) for page in pages}
    with ThreadPoolExecutor(1) as background:
        typesetting = background.submit(typesetter.typeset, sources)
        checked = check_pages(pages, project, early)
        typesetting.result()
    typesetter.typeset(
        {
            f"{c.page.path.resolve()} counterexamples": [s for _, s in counterexample_sources(c)]
            for c in checked
        }
    )
    return checked


def build_failures(checked: CheckedPage, typesetter: Typesetter) -> list[str]:
    failures = typesetting_failures(checked.page, typesetter.formulas) + [
        Failure(row, f"The counterexample cannot be typeset: {error}\n{source[0]}")
        for row, source in counterexample_sources(checked)
        if (error := typesetter.formulas[source].error)
    ]
    return checked.failures() + [describe(checked.page, failure) for failure in failures]
