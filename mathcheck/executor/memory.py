"""Which results may be reused. A failure never is, as it may be the machine's, like a timeout."""

from dataclasses import replace
from pathlib import Path

from mathcheck.cache import Cache, digest
from mathcheck.executor.inputs import Probe, observe
from mathcheck.executor.worker import Finished
from mathcheck.pages.blocks import Fault, Page, Statement
from mathcheck.project import Project
from mathcheck.results import CheckedPage, Result


class Memory:
    def __init__(self, project: Project) -> None:
        self._project, self._cache = project, Cache(project.cache)

    def page(self, page: Page) -> CheckedPage | None:
        """The whole page, if neither it nor anything that its code read has changed."""
        entry = self._cache.get(*self._page_entry(page))
        if entry is None or any(isinstance(block, Fault) for block in page.blocks):
            return None
        results, inputs = entry
        if any(observe(probe) != state for probe, state in inputs.items()):
            return None
        return CheckedPage(page, results, input_paths(inputs))

    def statements(self, page: Page) -> dict[int, Result]:
        """By block, for a page that has changed: a formula that calls no code stands alone."""
        kept = self._cache.get(f"statements {page.path.resolve()}", "") or {}
        return {
            index: _moved(kept[key], page.blocks[index].row)
            for index, key in _standing_alone(page).items()
            if key in kept
        }

    def keep(self, page: Page, results: list[Result], finished: Finished) -> None:
        statements = {
            key: _moved(results[index], -page.blocks[index].row)
            for index, key in _standing_alone(page).items()
            if not results[index].failures
        }
        self._cache.put(f"statements {page.path.resolve()}", "", statements)
        if finished.repeatable and not any(result.failures for result in results):
            self._cache.put(*self._page_entry(page), (results, finished.inputs))

    def _page_entry(self, page: Page) -> tuple[str, str]:
        # Without line numbers, which a result does not hold until it is reported.
        key = digest([line.text for line in page.lines], self._project)
        return f"results {page.path.resolve()}", key


def input_paths(inputs: dict[Probe, str | None]) -> tuple[Path, ...]:
    return tuple(sorted({Path(name).resolve() for nature, name in inputs if nature != "variable"}))


def _standing_alone(page: Page) -> dict[int, str]:
    keys = {}
    for index, block in enumerate(page.blocks):
        if isinstance(block, Statement) and block.kind != "unchecked":
            parts = (block.hypotheses, block.earlier, block.displays, block.remarks)
            texts = [[maths.tex for maths in part] for part in parts]
            # Every way to ask for typewriter type, and so for the page's code, has these letters.
            if not any("tt" in tex for part in texts for tex in part):
                keys[index] = digest(block.kind, texts)
    return keys


def _moved(result: Result, rows: int) -> Result:
    return replace(result, verdicts=tuple(replace(v, line=v.line + rows) for v in result.verdicts))
