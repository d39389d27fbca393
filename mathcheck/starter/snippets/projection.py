"""Projection onto a line through the origin."""

import numpy as np


def project(y: np.ndarray, a: np.ndarray) -> np.ndarray:
    """The multiple of a that is nearest to y."""
    return (a @ y) / (a @ a) * a
