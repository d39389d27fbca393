"""Split a square matrix into symmetric and antisymmetric parts."""

import numpy as np
from numpy.typing import ArrayLike


def symmetric_part(A: ArrayLike) -> np.ndarray:
    """The average of A and its transpose.

    >>> symmetric_part([[1, 5], [1, 2]])
    array([[1., 3.],
           [3., 2.]])
    """
    A = _square(A)
    return (A + A.T) / 2


def antisymmetric_part(A: ArrayLike) -> np.ndarray:
    """What is left of A when its symmetric part is taken away.

    >>> antisymmetric_part([[1, 5], [1, 2]])
    array([[ 0.,  2.],
           [-2.,  0.]])
    """
    A = _square(A)
    return (A - A.T) / 2


def _square(A: ArrayLike) -> np.ndarray:
    if np.iscomplexobj(A):
        raise ValueError("A must be real, not complex")
    A = np.asarray(A, dtype=float)
    if A.ndim != 2 or A.shape[0] != A.shape[1]:
        raise ValueError(f"A must be a square matrix, not shape {A.shape}")
    if not np.isfinite(A).all():
        raise ValueError("A contains NaN or infinity")
    return A
