"""Principal component analysis, with its encoder and decoder.

X holds one observation a row, and Z is X minus its column means. The
components are the leading eigenvectors of the scatter matrix Z.T @ Z.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class PCA(NamedTuple):
    """The centre of a data set, its main axes and the spread on each."""

    mean: np.ndarray
    components: np.ndarray
    variances: np.ndarray


def pca(X: ArrayLike, k: int) -> PCA:
    """Find the k directions along which the rows of X vary most.

    The components are orthonormal columns, in order of decreasing
    variance (divisor N - 1). In each, the entry of largest absolute value
    is positive. Columns may differ in scale by a factor of 1e24; far
    beyond that, the smallest variances are lost to rounding.

    >>> mean, D, variances = pca([[7, 6], [10, 10], [13, 14]], 1)
    >>> print(mean, D.T.round(6), variances.round(6))
    [10. 10.] [[0.6 0.8]] [25.]
    """
    X = _data(X, k)
    N, n = X.shape
    if n <= N:
        mean, S = _scatter(X)
        lam, D = _top_eigenpairs(S, k)
    else:
        # Z Z^T is smaller, and Z^T maps its eigenvectors to ours.
        mean, Z = _centre(X)
        lam, U = _top_eigenpairs(Z @ Z.T, k)
        D = np.linalg.qr(Z.T @ U).Q
    # Squaring the data blurs eigenvalues far below the largest.
    if k >= N or lam[-1] < 1e-6 * lam[0] + 1e-290:
        lam, D = _without_squaring(X, k)
    return PCA(mean, _fix_signs(D), lam / (N - 1))


def encode(X: ArrayLike, mean: ArrayLike, D: ArrayLike) -> np.ndarray:
    """Give the code D^T (x - mean) of a vector x, or of each row of X.

    >>> print(encode([13, 14], [10, 10], [[0.6], [0.8]]).round(6))
    [5.]
    """
    mean, D = _model(mean, D)
    return (_rows(X, "X", D.shape[0]) - mean) @ D


def decode(C: ArrayLike, mean: ArrayLike, D: ArrayLike) -> np.ndarray:
    """Give the point mean + D c for a code c, or for each row of C.

    >>> print(decode([5], [10, 10], [[0.6], [0.8]]).round(6))
    [13. 14.]
    """
    mean, D = _model(mean, D)
    return mean + _rows(C, "C", D.shape[1]) @ D.T


def _centre(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the column means, and X with them subtracted."""
    # Taking off one row first removes a large offset without rounding.
    Z = X - X[0]
    shift = Z.mean(axis=0)
    Z -= shift
    return X[0] + shift, Z


def _scatter(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the column means and Z^T Z, without storing all of Z."""
    N, n = X.shape
    guess = X[:: 1 + N // 1000].mean(axis=0)
    total, S = np.zeros(n), np.zeros((n, n))
    for start in range(0, N, 1000):
        B = X[start : start + 1000] - guess
        total += np.ones(len(B)) @ B
        S += B.T @ B
    shift = total / N  # from the guess to the true mean
    return guess + shift, S - shift[:, None] * total


def _top_eigenpairs(S: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the k largest eigenvalues of S, and their eigenvectors."""
    lam, U = np.linalg.eigh(S)
    return lam[::-1][:k], U[:, ::-1][:, :k]


def _without_squaring(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the top k eigenpairs of Z^T Z from the SVD of Z."""
    _, Z = _centre(X)
    # Small columns keep their digits if the large ones come first.
    order = np.argsort(-np.abs(Z).max(axis=0), kind="stable")
    R = np.asarray(np.linalg.qr(Z[:, order], mode="r"))  # R^T R = Z^T Z
    # Rows of zeros add no scatter, but make the SVD give k directions.
    R = np.pad(R, [(0, max(k - len(R), 0)), (0, 0)])
    sigma, V = _singular_pairs(R, k)
    top = np.argsort(-sigma, kind="stable")[:k]
    return sigma[top] ** 2, V[np.argsort(order)][:, top]


def _singular_pairs(R: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return singular values and right vectors, the first k accurate."""
    U, sigma, _ = np.linalg.svd(R, full_matrices=False)
    V = np.linalg.qr(R.T @ U).Q  # keeps tiny entries that the SVD rounds
    # Even the SVD blurs values far below its largest, so redo those alone.
    sure = int(np.sum(sigma >= 1e-6 * sigma[0]))
    if sure < k:
        sigma[sure:], W = _singular_pairs(R @ V[:, sure:], k - sure)
        V[:, sure:] = V[:, sure:] @ W
    return sigma, V


def _fix_signs(D: np.ndarray) -> np.ndarray:
    """Make each column's largest entry positive; in a tie, the first."""
    size = np.abs(D)
    row = (size >= (1 - 1e-8) * size.max(axis=0)).argmax(axis=0)
    return D * np.sign(D[row, np.arange(D.shape[1])])


def _real(values: ArrayLike, name: str) -> np.ndarray:
    """Return a float array whose sum of squares is finite."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries: fill or drop them")
    A = np.asarray(values)
    if A.dtype == object:  # such as the numeric columns of a mixed table
        A = np.array(A.tolist())
    if A.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers, not {A.dtype}")
    A = A.astype(float, copy=False)
    flat = A.ravel(order="K")
    if not np.isfinite(np.vdot(flat, flat)):
        cause = "entries too large to square"
        if not np.isfinite(A).all():
            cause = "NaN or infinity"
        raise ValueError(f"{name} contains {cause}")
    return A


def _data(X: ArrayLike, k: int) -> np.ndarray:
    """Return X as a float matrix that has k components to give."""
    X = _real(X, "X")
    if X.ndim != 2 or len(X) < 2:
        wanted = "a matrix with at least 2 rows"
        raise ValueError(f"X must be {wanted}, not shape {X.shape}")
    n = X.shape[1]
    if not isinstance(k, int | np.integer) or not 1 <= k <= n:
        raise ValueError(f"k must be an integer from 1 to {n}, not {k!r}")
    return X


def _model(mean: ArrayLike, D: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return a mean and components whose shapes agree."""
    mean, D = _real(mean, "mean"), _real(D, "D")
    if D.ndim != 2 or mean.shape != D.shape[:1]:
        shapes = f"(n,) and (n, k), not {mean.shape} and {D.shape}"
        raise ValueError(f"mean and D must have shapes {shapes}")
    return mean, D


def _rows(values: ArrayLike, name: str, length: int) -> np.ndarray:
    """Return a vector, or a matrix of rows, of the given length."""
    A = _real(values, name)
    if A.ndim not in (1, 2) or A.shape[-1] != length:
        wanted = f"a vector or rows of length {length}"
        raise ValueError(f"{name} must be {wanted}, not shape {A.shape}")
    return A
