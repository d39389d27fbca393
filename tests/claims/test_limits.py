"""Past each stated limit comes a clear refusal, in a process with little memory and time."""

import json
import os
import subprocess
import sys
from itertools import pairwise

import pytest

from benchmarks.claim_pages import ROOT
from mathcheck.claims import limits

SQUARE = r"A \in \mathbb{R}^{n \times n}"
LETTERS = "abcdfghjklmopqrsuvwyz"
CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from mathcheck.claims.check import check_display
from mathcheck.claims.verdict import Formula
*hypotheses, display = (Formula(tex, 1) for tex in json.load(sys.stdin))
verdict = check_display(display, hypotheses, [], {})
print(verdict.outcome, verdict.message)
"""


def chained(first, step):
    """Definitions that each use the one before, which the step calls #."""
    return [
        first,
        *(step.replace("@", new).replace("#", old) for old, new in pairwise(LETTERS)),
    ]


CASES = {
    "length": (limits.CHARACTERS, ["1 + " * 10**6 + "1 = 0"]),
    "brackets": (limits.NESTING, ["(" * 2000 + "1" + ")" * 2000 + " = 1"]),
    "braces": (limits.NESTING, ["{" * 2000 + "1" + "}" * 2000 + " = 1"]),
    "functions": (limits.NESTING, [r"\sin" * 1000 + " 1 = 1"]),
    "deep definitions": (
        limits.SUBSTITUTED_NESTING,
        [*chained("a := 1", "@ := ((((((#))))))"), "z = 1"],
    ),
    "deep loops": (
        limits.LOOP_NESTING,
        ["".join(rf"\sum_{{{c}=1}}^1" for c in LETTERS) + " " + LETTERS + " = 1"],
    ),
    "operators": (limits.NESTING, [r"\sum_{i=1}^1" * 300 + " 1 = 1"]),
    "long sum": (limits.DEPTH, ["1+" * 2000 + "1 = 0"]),
    "scripts": (limits.DEPTH, [SQUARE, "A" + "^T" * 2000 + " = A"]),
    "doubling definitions": (
        limits.OPERATIONS,
        [*chained("a(t) := t", "@(t) := #(t) + #(t)"), "z(1) = 0"],
    ),
    "dimensions": (
        limits.DIMENSIONS,
        [*(rf"{c.upper()} \in \mathbb{{R}}^{c}" for c in LETTERS), "1 = 1"],
    ),
    "size": (limits.SIZE, [r"A \in \mathbb{R}^{100000 \times 100000}", "A = A"]),
    "product of sizes": (limits.SIZE, [r"x \in \mathbb{R}^{nnnnnnnn}", "x = x"]),
    "identity": (limits.SIZE, ["I_{99999999} = 0"]),
    "family": (limits.SIZE, [r"x_1, \dots, x_{9999999} \in \mathbb{R}", "x_1 = x_1"]),
    "sum": (limits.LOOP, [r"\sum_{i=1}^{999999999} i = 0"]),
    "ellipsis": (limits.LOOP, [r"1 + \dots + 999999999 = 0"]),
    "power": (limits.LOOP, [SQUARE, "A^{999999999} = A"]),
    "nested sums": (
        limits.ARRAY,
        [r"\sum_{i=1}^{9999} \sum_{j=1}^{9999} \sum_{k=1}^{9999} ijk = 0"],
    ),
    "Kronecker products": (
        limits.ARRAY,
        [SQUARE, *chained("a := A", r"@ := # \otimes #"), "z = z"],
    ),
    "derivatives": (limits.WORK, [r"t \in \mathbb{R}", r"\nabla_t" * 12 + " t = 0"]),
    "long loops": (limits.WORK, [r"\sum_{i=1}^{9999} \sum_{j=1}^i \sum_{k=1}^j k = 0"]),
    "long products": (limits.WORK, [r"\sum_{i=1}^{9999} \prod_{j=1}^i j/j = 0"]),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("name", CASES)
def test_is_refused_within_the_caps(name):
    limit, formulas = CASES[name]
    output = subprocess.check_output(
        [sys.executable, "-c", CAPPED],
        input=json.dumps(formulas),
        text=True,
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    assert output.startswith(f"invalid Too large to test: the limit is {limit:,} ")
    assert len(output) < 500


@pytest.mark.parametrize(
    ("hypotheses", "display"),
    [
        ("t @R", "(" * 29 + "t" + ")" * 29 + " = t"),
        ("t @R", "t+" * 95 + "t = 96 t"),
        (r"x \in \mathbb{R}^{64}", r"x^\top x \ge 0"),
        ("", r"\sum_{i=1}^{10000} i = 50005000"),
    ],
)
def test_formulas_just_inside_the_limits_are_tested(check, hypotheses, display):
    assert check(hypotheses, display).outcome == "holds"


def test_the_guide_states_every_limit():
    table = (ROOT / "docs/authors/limits.md").read_text().partition("## Limits on size")[2]
    for limit, _ in CASES.values():
        assert f"| {limit:,} |" in table
