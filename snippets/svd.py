"""The singular value decomposition and two of its uses."""

import numpy as np
from numpy.typing import ArrayLike


def svd(A: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return U, sigma and V with A = U @ diag(sigma) @ V.T.

    For an m x n matrix there are min(m, n) singular values, largest
    first. A column of U and its partner in V may both change sign
    from one machine to another.

    >>> U, sigma, V = svd([[3, 0], [4, 5]])
    >>> print((sigma**2).round(4))
    [45.  5.]
    """
    U, sigma, Vt = np.linalg.svd(_real_matrix(A), full_matrices=False)
    return U, sigma, Vt.T


def pseudoinverse(A: ArrayLike) -> np.ndarray:
    """Invert A where it can be inverted, and give zero elsewhere.

    A singular value within rounding error of zero, measured against
    the largest, counts as zero.

    >>> print(pseudoinverse([[1, 2]]).round(4))
    [[0.2]
     [0.4]]
    """
    U, sigma, V = svd(A)
    noise = 10 * max(len(U), len(V)) * np.finfo(float).eps * sigma[0]
    r = np.count_nonzero(sigma > noise)
    return V[:, :r] / sigma[:r] @ U[:, :r].T


def low_rank(A: ArrayLike, k: int) -> np.ndarray:
    """Return a matrix of rank at most k that is nearest to A.

    >>> print(low_rank([[3, 0], [4, 5]], 1).round(4))
    [[1.5 1.5]
     [4.5 4.5]]
    """
    if not isinstance(k, int | np.integer) or k < 0:
        raise ValueError(f"k must be an integer, 0 or more, not {k!r}")
    U, sigma, V = svd(A)
    return U[:, :k] * sigma[:k] @ V[:, :k].T


def _real_matrix(A: ArrayLike) -> np.ndarray:
    if np.iscomplexobj(A):
        raise ValueError("A must be real, not complex")
    A = np.asarray(A, dtype=float)
    if A.ndim != 2 or A.size == 0:
        raise ValueError(f"A must be a matrix, not shape {A.shape}")
    if not np.isfinite(A).all():
        raise ValueError("A contains NaN or infinity")
    return A
