"""The gradient by central differences, for checking one found by hand."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike


def numerical_gradient(
    f: Callable[[np.ndarray], float],
    x: ArrayLike,
    h: float = 1e-5,
) -> np.ndarray:
    """Estimate the gradient of f at x, a vector or a matrix.

    Each entry in turn moves h up and h down. The default step suits
    a function that changes over distances of about 1.

    >>> print(numerical_gradient(lambda x: x @ x, [1, 2]).round(6))
    [2. 4.]
    """
    x = _point(x, h)
    gradient = np.zeros(x.shape)
    for i in np.ndindex(x.shape):
        above, below = x.copy(), x.copy()
        above[i] += h
        below[i] -= h
        run = above[i] - below[i]  # 2h, as it came out after rounding
        gradient[i] = (_value(f, above) - _value(f, below)) / run
    return gradient


def _point(values: ArrayLike, h: float) -> np.ndarray:
    """Return a float array whose every entry a step of h can move."""
    x = np.asarray(values)
    if x.dtype.kind not in "biuf":
        raise ValueError(f"x must hold real numbers, not {x.dtype}")
    x = x.astype(float)
    if not np.isfinite(x).all():
        raise ValueError("x contains NaN or infinity")
    if not 0 < h < np.inf:
        raise ValueError(f"h must be positive and finite, not {h}")
    if np.any(x + h == x - h):
        raise ValueError(f"h = {h} is too small to change the entries of x")
    return x


def _value(f: Callable[[np.ndarray], float], x: np.ndarray) -> float:
    """Return f(x), which must be one finite real number."""
    y = np.asarray(f(x))
    if y.size != 1:
        raise ValueError(f"f must return one number, not shape {y.shape}")
    if np.iscomplexobj(y) or not np.isfinite(y).all():
        raise ValueError(f"f must be real and finite near x, but gave {y}")
    return float(y.item())
