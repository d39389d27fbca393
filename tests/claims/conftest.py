import numpy as np
import pytest

from mathcheck.claims.check import check_display
from mathcheck.claims.verdict import Formula

SHORT = {
    "@nn": r"\in \mathbb{R}^{n \times n}",
    "@mn": r"\in \mathbb{R}^{m \times n}",
    "@n": r"\in \mathbb{R}^n",
    "@R": r"\in \mathbb{R}",
    "@S": r"\in \mathbb{S}^n",
    "@i": r"\in \{1, \dots, n\}",
}


def _check(hypotheses, display, earlier=(), functions=None, **options):
    for short, full in SHORT.items():
        hypotheses = hypotheses.replace(short, full)
    stated = [Formula(tex.strip(), 1) for tex in hypotheses.split(";") if tex.strip()]
    namespace = {"eigh": np.linalg.eigh} | (functions or {})
    before = [Formula(tex, 5) for tex in earlier]
    return check_display(Formula(display, 10), stated, before, namespace, **options)


@pytest.fixture(scope="session")
def check():
    """Checks a display on line 10, under hypotheses on line 1 that semicolons separate."""
    return _check
