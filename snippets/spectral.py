"""The eigenvalues and eigenvectors of a symmetric matrix."""

import numpy as np
from numpy.typing import ArrayLike


def eigenpairs(A: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return the eigenvalues, largest first, and orthonormal U.

    Column i of U belongs to eigenvalue i. Its largest entry in size
    is positive, or the first such entry if several tie.

    >>> values, U = eigenpairs([[2, 1], [1, 2]])
    >>> print(values.round(4))
    [3. 1.]
    >>> print(U.round(4))
    [[ 0.7071  0.7071]
     [ 0.7071 -0.7071]]
    """
    values, U = np.linalg.eigh(_symmetric_matrix(A))
    values, U = values[::-1], U[:, ::-1]
    # The margin stops rounding error from deciding a tie.
    largest = np.argmax(abs(U) > abs(U).max(axis=0) - 1e-9, axis=0)
    return values, U * np.sign(U[largest, range(len(U))])


def _symmetric_matrix(A: ArrayLike) -> np.ndarray:
    if np.iscomplexobj(A):
        raise ValueError("A must be real, not complex")
    A = np.asarray(A, dtype=float)
    if A.ndim != 2 or A.shape[0] != A.shape[1] or A.size == 0:
        raise ValueError(f"A must be a square matrix, not shape {A.shape}")
    if not np.isfinite(A).all():
        raise ValueError("A contains NaN or infinity")
    # eigh reads one triangle only, so it would not notice.
    if abs(A - A.T).max() > 1e-8 * abs(A).max():
        raise ValueError("A must be symmetric")
    return A
