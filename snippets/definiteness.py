"""The sign of the quadratic form x.T @ A @ x, in any units.

Only the symmetric part of A counts. Pass -A to test for the negative
kinds; if neither A nor -A is semidefinite, A is indefinite.

Each entry is trusted relative to its own row and column, so a diagonal
entry of -1e-20 counts as negative even beside an entry of 1.
"""

import numpy as np
from numpy.typing import ArrayLike


def is_positive_definite(A: ArrayLike) -> bool:
    """Say whether x.T @ A @ x > 0 for every non-zero x.

    >>> is_positive_definite([[2, 1], [1, 2]])
    True
    >>> is_positive_definite([[1, 1], [1, 1]])
    False
    """
    return _sign_of_least_eigenvalue(A) > 0


def is_positive_semidefinite(A: ArrayLike) -> bool:
    """Say whether x.T @ A @ x >= 0 for every x.

    >>> is_positive_semidefinite([[1, 1], [1, 1]])
    True
    >>> is_positive_semidefinite([[1, 2], [2, 1]])
    False
    """
    return _sign_of_least_eigenvalue(A) >= 0


def _sign_of_least_eigenvalue(A: ArrayLike) -> int:
    A = _symmetric_part(A)
    d = np.sqrt(abs(np.diag(A)))
    # No entry of a semidefinite matrix exceeds d[i] * d[j]. Settling
    # the clear cases here keeps the division below from overflowing.
    if (abs(A) / 2 > np.outer(d, d)).any():
        return -1
    d[d == 0] = 1
    values = np.linalg.eigvalsh(A / d / d[:, None])
    noise = 10 * len(A) * np.finfo(float).eps * abs(values).max()
    return 0 if abs(values[0]) <= noise else int(np.sign(values[0]))


def _symmetric_part(A: ArrayLike) -> np.ndarray:
    if np.iscomplexobj(A):
        raise ValueError("A must be real, not complex")
    A = np.asarray(A, dtype=float)
    if A.ndim != 2 or A.shape[0] != A.shape[1] or A.size == 0:
        raise ValueError(f"A must be a square matrix, not shape {A.shape}")
    if not np.isfinite(A).all():
        raise ValueError("A contains NaN or infinity")
    return A / 2 + A.T / 2
