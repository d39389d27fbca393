"""Takes one page's blocks in order. This runs inside the page's own process."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from mathcheck.claims.verdict import Formula, Verdict
from mathcheck.examples.runner import ExampleRunner
from mathcheck.pages.blocks import Code, Maths, Page, Statement
from mathcheck.results import Failure, Result

_FUNCTION = re.compile(r"\\(?:mathtt|texttt)\s*\{\s*([\w\\]+)")


@dataclass(frozen=True)
class Job:
    page: Page
    root: Path
    workdir: Path
    indices: tuple[int, ...]
    """The blocks to take."""


def take_steps(job: Job) -> Iterator[tuple[int, Result | None]]:
    """Yields a block's index with None as work on it starts, then with its result so far."""
    runner = ExampleRunner(job.page, job.root)
    waiting: list[tuple[int, Statement]] = []
    documented: list[tuple[int, Code, Result]] = []
    for index in job.indices:
        block = job.page.blocks[index]
        if isinstance(block, Code):
            yield index, None
            yield index, (result := runner.run(block))
            documented += [] if result.failures else [(index, block, result)]
            yield from _check_docstrings(documented, runner)
        elif isinstance(block, Statement):
            waiting.append((index, block))
        # A formula may come before the code that it names, and is tested once that has run.
        for entry in list(waiting):
            if index == job.indices[-1] or _functions_named(entry[1]) <= runner.namespace.keys():
                waiting.remove(entry)
                yield entry[0], None
                yield entry[0], check_statement(entry[1], runner.namespace)


def _check_docstrings(
    pending: list[tuple[int, Code, Result]], runner: ExampleRunner
) -> Iterator[tuple[int, Result | None]]:
    """Revises each block's result. One that lacks a name stays pending, as a helper may follow."""
    for entry in list(pending):
        index, code, result = entry
        yield index, None
        failures = runner.check_docstrings(code)
        yield index, Result(failures) if failures else result
        if not any(failure.message.startswith("NameError") for failure in failures):
            pending.remove(entry)


def _functions_named(statement: Statement) -> set[str]:
    formulas = (*statement.hypotheses, *statement.earlier, *statement.displays)
    return {name.replace("\\", "") for f in formulas for name in _FUNCTION.findall(f.tex)}


def check_statement(statement: Statement, functions: Mapping[str, object], seed: int = 0) -> Result:
    # Imported here so that a page without formulas does not wait for the parser.
    from mathcheck.claims.check import check_display, states_relation

    refuting = statement.kind == "refuted"
    hypotheses, earlier = _formulas(statement.hypotheses), _formulas(statement.earlier)
    verdicts: list[Verdict] = []
    for display in _formulas(statement.displays):
        verdict = check_display(
            display, hypotheses, earlier, functions, refuting=refuting, seed=seed
        )
        verdicts.append(verdict)
        earlier = (*earlier, display)
    passing = ("false",) if refuting else ("holds", "defines")
    failures = [Failure(v.line, _cause(v, refuting)) for v in verdicts if v.outcome not in passing]
    if statement.kind == "claim" and all(v.outcome == "defines" for v in verdicts):
        cause = "This claim only defines names, so it has no relation to check. Use a given block."
        failures.append(Failure(statement.row, cause))
    failures += [
        Failure(
            remark.start[0],
            f"The relation ${remark.tex}$ follows a display, where it is neither a hypothesis nor "
            "checked. Move it before the first display, into a display, or out of the block.",
        )
        for remark in statement.remarks
        if states_relation(remark.tex)
    ]
    message = "\n".join(dict.fromkeys(verdict.message for verdict in verdicts))
    return Result(tuple(dict.fromkeys(failures)), message, verdicts=tuple(verdicts))


def _formulas(found: tuple[Maths, ...]) -> tuple[Formula, ...]:
    """The checker counts lines from the one it is given, so rows serve as its lines."""
    return tuple(Formula(maths.tex, maths.start[0]) for maths in found)


def _cause(verdict: Verdict, refuting: bool) -> str:
    if refuting and verdict.outcome != "invalid":
        return f"This is marked as refuted, but no counterexample was found.\n{verdict.message}"
    return verdict.message
