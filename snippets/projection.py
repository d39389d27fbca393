"""Orthogonal projection onto the range of a matrix."""

import numpy as np
from numpy.typing import ArrayLike


def project(y: ArrayLike, A: ArrayLike) -> np.ndarray:
    """Return the point nearest to y in the span of A's columns.

    The columns may be dependent, and may have any lengths.

    >>> print(project([6, 0, 0], [[1, 0], [1, 1], [1, 2]]).round(4))
    [ 5.  2. -1.]
    """
    y, A = _vector_and_matrix(y, A)
    # Rescaling keeps the span, and lets one threshold suit every column.
    A = A / np.where(A.any(axis=0), abs(A).max(axis=0), 1)
    noise = 10 * max(A.shape) * np.finfo(float).eps
    v = np.zeros(len(y))
    for _ in range(min(A.shape)):
        lengths = np.linalg.norm(A, axis=0)
        if lengths.max() <= noise:
            break
        q = A[:, lengths.argmax()] / lengths.max()
        v = v + q * (q @ (y - v))
        A = A - np.outer(q, q @ A)
    return v


def _vector_and_matrix(
    y: ArrayLike,
    A: ArrayLike,
) -> tuple[np.ndarray, np.ndarray]:
    if np.iscomplexobj(y) or np.iscomplexobj(A):
        raise ValueError("y and A must be real, not complex")
    y, A = np.asarray(y, dtype=float), np.asarray(A, dtype=float)
    if A.ndim != 2 or A.size == 0:
        raise ValueError(f"A must be a matrix, not shape {A.shape}")
    if y.shape != (len(A),):
        raise ValueError(f"y must have shape ({len(A)},), not {y.shape}")
    if not (np.isfinite(y).all() and np.isfinite(A).all()):
        raise ValueError("y or A contains NaN or infinity")
    return y, A
