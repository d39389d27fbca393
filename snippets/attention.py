"""Scaled dot-product attention, with a softmax that cannot overflow."""

import numpy as np
from numpy.typing import ArrayLike


def softmax(S: ArrayLike) -> np.ndarray:
    """Turn each row of scores into weights that add up to 1.

    >>> softmax([[0, 0], [1000, 1001]]).round(3)
    array([[0.5  , 0.5  ],
           [0.269, 0.731]])
    """
    S = _matrix(S, "S")
    # A shift of a row cancels in the division. This one keeps exp <= 1.
    A = np.exp(S - S.max(axis=1, keepdims=True))
    return A / A.sum(axis=1, keepdims=True)


def attention(Q: ArrayLike, K: ArrayLike, V: ArrayLike) -> np.ndarray:
    """For each query, average the values by how well their keys match.

    Queries, keys and values are the rows of Q, K and V.

    >>> attention([[0], [50]], [[1], [-1]], [[10], [20]])
    array([[15.],
           [10.]])
    """
    Q, K, V = _matrix(Q, "Q"), _matrix(K, "K"), _matrix(V, "V")
    d = Q.shape[1]
    if K.shape[1] != d:
        raise ValueError(f"Q has {d} columns but K has {K.shape[1]}")
    if len(K) != len(V):
        raise ValueError(f"K has {len(K)} rows but V has {len(V)}")
    return softmax(Q @ K.T / np.sqrt(d)) @ V


def _matrix(A: ArrayLike, name: str) -> np.ndarray:
    if np.iscomplexobj(A):
        raise ValueError(f"{name} must be real, not complex")
    A = np.asarray(A, dtype=float)
    if A.ndim != 2 or A.size == 0:
        raise ValueError(f"{name} must be a matrix, not shape {A.shape}")
    if not np.isfinite(A).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return A
