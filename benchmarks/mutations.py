"""Makes one-token slips in true claims, and lists those that the checker lets through.

    python -m benchmarks.mutations [--each 8] [PAGE_OR_FOLDER ...]

Without paths it takes true.md from the test fixtures; `docs` runs it on the book. A survivor is
not always a fault, since a slip can leave a formula true. Read them.
"""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.claim_pages import FIXTURES, Display, displays
from mathcheck.claims.verdict import Formula

GOAL = 0.9
_FACTOR = r"(?:\\(?:Phi|Lambda|Sigma)\b|[A-Za-z])(?:_\w|_\{[^{}]*\})?(?:\^\\top\b|\^\{-1\})?"
SLIPS: dict[str, tuple[str, Callable[[re.Match[str]], str]]] = {
    "drop a transpose": (r"\^(\\top|T)\b", lambda match: " "),
    "drop an inverse": (r"\^(\{-1\}|\+)", lambda match: " "),
    "swap factors": (
        rf"({_FACTOR}) ?({_FACTOR})(?![_^(])",
        lambda match: f" {match[2]} {match[1]} ",
    ),
    "flip a sign": (r"(?<![\^_{+])[+-]", lambda match: "+" if match[0] == "-" else "-"),
    "change an index": (
        r"(?<=_)[ij]|(?<=_\{)[ij](?!=)|(?<=_\{[\w:],)[ij]",
        lambda match: "j" if match[0] == "i" else "i",
    ),
    "change a constant": (r"\d(?![\d.])", lambda match: str((int(match[0]) + 1) % 10)),
}
# The letters of commands and function names, and the sizes of rules, are not mathematics.
_MARKUP = re.compile(
    r"\\rule(\[.*?\])?\{.*?\}\{.*?\}|\\(begin|end|operatorname\*?|mathtt|mathrm|mathbb|text|tag)\{.*?\}"
    r"|\\mathbf\{[01]\}|\\\\\[.*?\]|\\(?!(Phi|Lambda|Sigma)\b)[a-zA-Z]+|(?<=\\[PLS])[a-z]+"
)


def mutants(tex: str) -> Iterator[tuple[str, str, int]]:
    """Each slip's kind, the formula with that slip, and its position."""
    markup = {at for match in _MARKUP.finditer(tex) for at in range(*match.span())}
    for kind, (pattern, change) in SLIPS.items():
        for at in range(len(tex)):
            match = re.compile(pattern).match(tex, at)
            if match and at not in markup and tex[at - 1 : at] != "\\":
                mutant = tex[:at] + change(match) + tex[match.end() :]
                if "".join(mutant.split()) != "".join(tex.split()):
                    yield kind, mutant, at


def outcomes(display: Display, each: int) -> Iterator[tuple[str, str, str]]:
    """For some slips in a display: the kind, the outcome, and the text round the slip."""
    tex = display.formula.tex
    found = list(mutants(tex))
    for kind, mutant, at in random.Random(tex).sample(found, min(each, len(found))):
        verdict = replace(display, formula=Formula(mutant, display.formula.line)).check()
        before, after = (
            " ".join(text[max(0, at - 30) : at + 40].split()) for text in (tex, mutant)
        )
        yield kind, verdict.outcome, f"{before}\n  -> {after}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[FIXTURES / "true.md"])
    parser.add_argument("--each", type=int, default=8, help="the most slips to try in one display")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for display in displays(options.paths):
        # A slip in a definition changes what is defined, and shows only in a later display.
        if ":=" not in display.formula.tex and display.check().outcome == "holds":
            for kind, outcome, change in outcomes(display, options.each):
                counts[outcome] += 1
                if outcome == "holds":
                    print(f"{display.place}: {kind}\n     {change}", flush=True)
    caught = 1 - counts["holds"] / counts.total()
    print(
        f"{counts.total()} slips: {counts['false']} shown false, {counts['invalid']} refused, "
        f"{counts['holds']} survived. Caught: {caught:.1%}"
    )
    sys.exit(caught < GOAL)


if __name__ == "__main__":
    main()
