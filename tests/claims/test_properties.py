"""A verdict survives respelling, renaming and spacing, and no text crashes the checker."""

import re
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.claim_pages import FIXTURES, displays
from mathcheck.claims.verdict import Formula

DISPLAYS = list(displays([FIXTURES / "true.md", FIXTURES / "refuted.md"]))
SPELLINGS = {
    r"\top": ["T", r"\mathsf{T}", r"{\mathrm T}", r"\intercal"],
    r"\operatorname{tr}": [r"\mathrm{tr}", r"\text{tr}", r"\operatorname{Tr}"],
    r"\operatorname*{argmin}": [r"\arg\min", r"\operatorname{arg\,min}"],
    r"\det": [r"\operatorname{det}"],
    r"\le ": [r"\leq "],
    r"\ne ": [r"\neq "],
    ":=": [r"\coloneqq"],
    r"\frac": [r"\tfrac", r"\dfrac"],
    r"\dots": [r"\ldots", r"\cdots"],
    r"\|": [r"\Vert "],
    r"\mathbb{R}": [r"\mathbb R"],
    "bmatrix": ["pmatrix"],
    "aligned": ["align", "align*"],
}
PIECE = re.compile(
    r"\\(?:begin|end|operatorname\*?|math[a-z]+|rule)(?:\[.*?\])?(?:\{[^{}]*\})+|\\[a-zA-Z]+|\\.|:=|[\d.]+|."
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=40)


def rewritten(display, change):
    def changed(formula):
        return Formula(change(formula.tex), formula.line)

    hypotheses, earlier = (
        tuple(map(changed, part)) for part in (display.hypotheses, display.earlier)
    )
    return replace(
        display, formula=changed(display.formula), hypotheses=hypotheses, earlier=earlier
    )


def assert_same_verdict(display, change):
    verdict = rewritten(display, change).check()
    assert verdict.outcome == ("false" if display.refuting else "holds"), verdict.message


@seeded
@given(
    st.sampled_from(DISPLAYS),
    st.fixed_dictionaries({old: st.sampled_from(new) for old, new in SPELLINGS.items()}),
)
def test_respelling(display, choice):
    pattern = "|".join(map(re.escape, choice))
    assert_same_verdict(display, lambda tex: re.sub(pattern, lambda match: choice[match[0]], tex))


@seeded
@given(
    st.sampled_from(DISPLAYS),
    st.sampled_from("ABUxn"),
    st.sampled_from([r"\zeta", "Z", r"\mathbf{Z}", r"\hat{z}", r"\tilde\Omega"]),
)
def test_renaming(display, old, new):
    assert_same_verdict(
        display, lambda tex: PIECE.sub(lambda m: f"{{{new}}}" if m[0] == old else m[0], tex)
    )


@seeded
@given(
    st.sampled_from(DISPLAYS),
    st.sampled_from([" ", "\n", r"\,", r"\;", "~", r"\!", r"\ ", "% note\n"]),
)
def test_spacing(display, space):
    assert_same_verdict(
        display, lambda tex: re.sub(r" |(?=[()])(?<![a-z])", lambda _: f" {space} ", tex)
    )


def assert_verdict_or_located_error(verdict):
    assert verdict.outcome in ("holds", "defines") or re.search(r"\n +\^+(\n|$)", verdict.message)


@settings(seeded, max_examples=100)
@given(st.text(max_size=30), st.text(r"\{}[]()^_|&=+-/.,:' Axn012", max_size=20))
def test_arbitrary_text(check, hypothesis, display):
    assert_verdict_or_located_error(check("A @nn; x @n", display))
    assert_verdict_or_located_error(check("A @nn", hypothesis))
    assert_verdict_or_located_error(check(f"{hypothesis} = {display}", "1 = 1"))


VOCABULARY = sorted(
    {piece for d in DISPLAYS for f in (d.formula, *d.hypotheses) for piece in PIECE.findall(f.tex)}
)


@settings(seeded, max_examples=200)
@given(st.sampled_from(DISPLAYS), st.randoms(use_true_random=False))
def test_damaged_formulas(display, random):
    def damage(tex):
        pieces = PIECE.findall(tex)
        if random.random() < 0.4:
            at = random.randrange(len(pieces))
            pieces[at : at + random.randrange(2)] = random.sample(VOCABULARY, random.randrange(2))
        return "".join(pieces)

    assert_verdict_or_located_error(rewritten(display, damage).check())
