"""The determinant by cofactor expansion, for matrices up to 8 x 8."""

import numpy as np
from numpy.typing import ArrayLike


def determinant(A: ArrayLike) -> float:
    """Expand along the first row. The n! terms limit n to 8.

    >>> determinant([[1, 3], [3, 2]])
    -7.0
    """
    A = _small_square_matrix(A)
    if len(A) == 1:
        return float(A[0, 0])
    total = 0.0
    for j in range(1, len(A) + 1):
        total += (-1) ** (1 + j) * A[0, j - 1] * minor(A, 1, j)
    return float(total)


def minor(A: ArrayLike, i: int, j: int) -> float:
    """Return the determinant of A without row i and column j.

    Rows and columns are counted from 1, as in the formula.

    >>> minor([[1, 2, 3], [4, 5, 6], [7, 8, 0]], 1, 2)
    -42.0
    """
    A = _small_square_matrix(A)
    numbers = range(1, len(A) + 1)
    if i not in numbers or j not in numbers:
        raise ValueError(f"i and j must be whole numbers, 1 to {len(A)}")
    rows, columns = ([k - 1 for k in numbers if k != cut] for cut in (i, j))
    rest = A.take(rows, axis=0).take(columns, axis=1)
    return determinant(rest) if rest.size else 1.0


def _small_square_matrix(A: ArrayLike) -> np.ndarray:
    if np.iscomplexobj(A):
        raise ValueError("A must be real, not complex")
    A = np.asarray(A, dtype=float)
    if A.ndim != 2 or A.shape[0] != A.shape[1] or A.size == 0:
        raise ValueError(f"A must be a square matrix, not shape {A.shape}")
    if len(A) > 8:
        raise ValueError("A is larger than 8 x 8: use np.linalg.det")
    if not np.isfinite(A).all():
        raise ValueError("A contains NaN or infinity")
    return A
