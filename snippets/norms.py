"""The length of a vector and the size of a matrix."""

import numpy as np
from numpy.typing import ArrayLike


def p_norm(x: ArrayLike, p: float) -> float:
    """The p-norm of a vector, for p from 1 up to and including np.inf.

    >>> p_norm([3, -4], 1), p_norm([3, -4], 2), p_norm([3, -4], np.inf)
    (7.0, 5.0, 4.0)
    """
    if not p >= 1:
        raise ValueError(f"a norm needs p >= 1, not p = {p}")
    sizes = np.abs(_array(x, "x", ndim=1))
    largest = sizes.max(initial=0)
    if largest == 0:
        return 0.0
    # With the largest entry scaled to 1, no power can overflow.
    return float(largest * np.sum((sizes / largest) ** p) ** (1 / p))


def frobenius_norm(A: ArrayLike) -> float:
    """The length of A when its entries are read as one long vector.

    >>> frobenius_norm([[1, 2], [2, 4]])
    5.0
    """
    return p_norm(_array(A, "A", ndim=2).ravel(), 2)


def _array(A: ArrayLike, name: str, ndim: int) -> np.ndarray:
    if np.iscomplexobj(A):
        raise ValueError(f"{name} must be real, not complex")
    A = np.asarray(A, dtype=float)
    if A.ndim != ndim:
        raise ValueError(f"{name} must be {ndim}-D, not shape {A.shape}")
    if not np.isfinite(A).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return A
