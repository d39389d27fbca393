"""Four ways to read a matrix product. For speed, write A @ B."""

import numpy as np
from numpy.typing import ArrayLike


def product_by_entries(A: ArrayLike, B: ArrayLike) -> np.ndarray:
    """AB as a table: each row of A against each column of B.

    >>> product_by_entries([[1, 2], [3, 4]], [[0, 1], [1, 1]])
    array([[2., 3.],
           [4., 7.]])
    """
    A, B = _factors(A, B)
    return np.array([[np.sum(r * b) for b in B.T] for r in A])


def product_by_columns(A: ArrayLike, B: ArrayLike) -> np.ndarray:
    """AB one column at a time: A applied to each column of B.

    >>> product_by_columns([[1, 2], [3, 4]], [[0, 1], [1, 1]])
    array([[2., 3.],
           [4., 7.]])
    """
    A, B = _factors(A, B)
    return np.column_stack([A @ b for b in B.T])


def product_by_rows(A: ArrayLike, B: ArrayLike) -> np.ndarray:
    """AB one row at a time: each row of A mixes the rows of B.

    >>> product_by_rows([[1, 2], [3, 4]], [[0, 1], [1, 1]])
    array([[2., 3.],
           [4., 7.]])
    """
    A, B = _factors(A, B)
    return np.vstack([r @ B for r in A])


def product_by_layers(A: ArrayLike, B: ArrayLike) -> np.ndarray:
    """AB as a sum of outer products: column k of A times row k of B.

    >>> product_by_layers([[1, 2], [3, 4]], [[0, 1], [1, 1]])
    array([[2., 3.],
           [4., 7.]])
    """
    A, B = _factors(A, B)
    C = np.zeros((A.shape[0], B.shape[1]))
    for a, s in zip(A.T, B):
        C += np.outer(a, s)
    return C


def _factors(A: ArrayLike, B: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    if np.iscomplexobj(A) or np.iscomplexobj(B):
        raise ValueError("A and B must be real, not complex")
    A, B = np.asarray(A, dtype=float), np.asarray(B, dtype=float)
    shapes = f"shapes {A.shape} and {B.shape}"
    if A.ndim != 2 or B.ndim != 2 or 0 in A.shape + B.shape:
        raise ValueError(f"A and B must be matrices, not {shapes}")
    if A.shape[1] != B.shape[0]:
        raise ValueError(f"the inner sizes of {shapes} differ")
    if not (np.isfinite(A).all() and np.isfinite(B).all()):
        raise ValueError("A or B contains NaN or infinity")
    return A, B
