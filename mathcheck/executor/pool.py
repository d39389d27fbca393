"""Checks many pages side by side, reusing the results of those that have not changed."""

import os
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from queue import LifoQueue

from mathcheck.cache import Cache, digest
from mathcheck.executor.inputs import Probe, observe
from mathcheck.executor.lane import Lane
from mathcheck.executor.steps import Job
from mathcheck.pages.blocks import Block, Code, Fault, Page
from mathcheck.project import Project
from mathcheck.results import CheckedPage, Result, failed

_MAX_LANES = 4
_PROGRESS_SECONDS = 3


def check_pages(
    pages: Sequence[Page], project: Project, early: Lane | None = None
) -> list[CheckedPage]:
    """`early` is a lane that was started beforehand. It is used first, and closed with the rest."""
    cache = Cache(project.cache)
    checked = {n: found for n, page in enumerate(pages) if (found := _recall(page, project, cache))}
    # The longest pages go first, so that none is left to run alone at the end.
    pending = sorted(set(range(len(pages))) - set(checked), key=lambda n: -len(pages[n].lines))
    lanes = [Lane() for _ in range(min(os.cpu_count() or 1, _MAX_LANES))]
    if early and early.is_outdated():
        early.close()
    elif early:
        lanes[-1] = early
    idle: LifoQueue[Lane] = LifoQueue()
    for lane in lanes:
        idle.put(lane)

    def check(page: Page) -> CheckedPage:
        lane = idle.get()
        try:
            return _check(page, project, cache, lane)
        finally:
            idle.put(lane)

    threads, reported = ThreadPoolExecutor(len(lanes)), time.monotonic()
    try:
        futures = {threads.submit(check, pages[n]): n for n in pending}
        for future in as_completed(futures):
            checked[futures[future]] = future.result()
            if time.monotonic() - reported > _PROGRESS_SECONDS and len(checked) < len(pages):
                print(f"mathcheck: {len(checked)} of {len(pages)} pages checked", file=sys.stderr)
                reported = time.monotonic()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for lane in lanes:
            lane.close()
    return [checked[n] for n in range(len(pages))]


def _entry(page: Page, project: Project) -> tuple[str, str]:
    # Without line numbers, which a result does not hold until it is reported.
    return f"results {page.path.resolve()}", digest([line.text for line in page.lines], project)


def _recall(page: Page, project: Project, cache: Cache) -> CheckedPage | None:
    entry = cache.get(*_entry(page, project))
    if entry is None or any(isinstance(block, Fault) for block in page.blocks):
        return None
    results, inputs = entry
    if any(observe(probe) != state for probe, state in inputs.items()):
        return None
    return CheckedPage(page, results, _files(inputs))


def _check(page: Page, project: Project, cache: Cache, lane: Lane) -> CheckedPage:
    settled = [_settle(block, project.strict) for block in page.blocks]
    indices = tuple(index for index, result in enumerate(settled) if result is None)
    path = page.path.resolve()
    job = Job(replace(page, path=path), project.root, project.workdir or path.parent, indices)
    ran, finished = lane.run(job, project.timeout)
    results = [result or ran[index] for index, result in enumerate(settled)]
    # A failure may be the machine's, such as a timeout, so it is always tried again.
    if finished.repeatable and not any(result.failures for result in results):
        cache.put(*_entry(page, project), (results, finished.inputs))
    return CheckedPage(page, results, _files(finished.inputs))


def _settle(block: Block, strict: bool) -> Result | None:
    """The result of a block that needs nothing run."""
    if isinstance(block, Fault):
        return failed(block.row, block.message)
    if block.kind != "unchecked":
        return None
    if isinstance(block, Code):
        return Result(message="Not run: marked notest.")
    if block.title:
        return Result(message=f"Not checked: {block.title}")
    message = "Not checked: this display is in no claim, given, refuted or unchecked block."
    formula = block.displays[0].tex.strip()
    return failed(block.row, f"{message}\n{formula}") if strict else Result(message=message)


def _files(inputs: dict[Probe, str | None]) -> tuple[Path, ...]:
    return tuple(sorted({Path(name).resolve() for nature, name in inputs if nature != "variable"}))
