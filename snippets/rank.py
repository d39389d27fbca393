"""Write a matrix in terms of its independent columns."""

import numpy as np
from numpy.typing import ArrayLike


def rank_factors(A: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return C and R with A = CR, where C has rank(A) columns.

    C keeps each column of A that is independent of those before it.
    A difference below 1e-10 of the size of A counts as rounding.

    >>> C, R = rank_factors([[1, 2], [3, 6]])
    >>> C
    array([[1.],
           [3.]])
    >>> R.round(6)
    array([[1., 2.]])
    """
    A = _matrix(A)
    noise = 1e-10 * np.linalg.norm(A, 2)
    kept: list[int] = []
    for j in range(A.shape[1]):
        if np.linalg.matrix_rank(A[:, : j + 1], tol=noise) > len(kept):
            kept.append(j)
    C = A[:, kept]
    R = np.linalg.lstsq(C, A, rcond=0)[0]  # solves CR = A
    return C, R


def _matrix(A: ArrayLike) -> np.ndarray:
    if np.iscomplexobj(A):
        raise ValueError("A must be real, not complex")
    A = np.asarray(A, dtype=float)
    if A.ndim != 2 or A.size == 0:
        raise ValueError(f"A must be a matrix, not shape {A.shape}")
    if not np.isfinite(A).all():
        raise ValueError("A contains NaN or infinity")
    return A
