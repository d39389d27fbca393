"""Least squares and ridge regression, whatever the columns' units."""

import numpy as np
from numpy.typing import ArrayLike


def least_squares(A: ArrayLike, b: ArrayLike) -> np.ndarray:
    """Return the x that minimises |Ax - b|; of several, the shortest.

    >>> least_squares([[1, 0], [1, 1], [1, 2]], [1, 2, 6]).round(6)
    array([0.5, 2.5])
    >>> least_squares([[1, 2]], [3]).round(6)
    array([0.6, 1.2])
    """
    A, b = _checked(A, b)
    m, n = A.shape
    if (x := _solve_if_well_conditioned(A, b)) is not None:
        return x

    # Factorising [A b] gives both R and c = Q^T b without forming Q.
    units = _power_of_two(A, axis=0)
    A = A / units
    Rc = _r_of_qr(np.column_stack([A, b]))
    R, c = Rc[:n, :n], Rc[:n, n]

    # Rank is judged on columns of length 1, where units play no part.
    lengths = np.linalg.norm(R, axis=0)
    unit_columns = R / np.where(lengths > 0, lengths, 1)
    U, s, Vt = np.linalg.svd(unit_columns, full_matrices=False)
    noise = 4 * max(m, n) * np.finfo(float).eps * s[0]
    r = np.count_nonzero(s > noise)

    if r == n:
        return _refined(np.linalg.solve(R, c), A, b, R) / units
    x, used = np.zeros(n), lengths > 0
    if r > 0:
        z = U[:, :r].T @ c / s[:r]
        D = (units * lengths)[used]
        x[used] = _shortest(Vt[:r, used], D, z, noise / s[r - 1])
    return x


def ridge(A: ArrayLike, b: ArrayLike, penalty: float) -> np.ndarray:
    """Return the x that minimises |Ax - b|^2 + penalty |x|^2.

    Every entry of x is penalised, an intercept included.

    >>> ridge([[1], [1]], [2, 4], penalty=1).round(6)
    array([2.])
    """
    A, b = _checked(A, b)
    m, n = A.shape
    if np.ndim(penalty) != 0 or not 0 <= penalty < np.inf:
        raise ValueError(f"penalty must be finite and >= 0: {penalty}")
    root = np.sqrt(penalty) * np.eye(min(m, n))
    if m >= n:
        return least_squares(np.vstack([A, root]), np.pad(b, (0, n)))
    # For a wide A, m extra columns are cheaper than n extra rows.
    return least_squares(np.hstack([A, root]), b)[:n]


def _solve_if_well_conditioned(
    A: np.ndarray,
    b: np.ndarray,
) -> np.ndarray | None:
    """Solve through the Gram matrix, or return None if that is unsafe."""
    tall = A.shape[0] >= A.shape[1]
    # A wide A is scaled as a whole, to keep the meaning of "shortest".
    units = _power_of_two(A, axis=0 if tall else None)
    A = A / units
    G = A.T @ A if tall else A @ A.T
    eigenvalues = np.linalg.eigvalsh(G)
    if eigenvalues[0] <= 1e-8 * eigenvalues[-1]:
        return None

    def solve(b: np.ndarray) -> np.ndarray:
        if tall:
            return np.linalg.solve(G, A.T @ b)
        return A.T @ np.linalg.solve(G, b)

    # x has about 8 digits or more; fitting its residual adds the rest.
    x = solve(b)
    return (x + solve(b - A @ x)) / units


def _r_of_qr(A: np.ndarray) -> np.ndarray:
    """Return the R of A = QR, by blocks of rows that fit the cache."""
    rows = max(2000, 10 * A.shape[1])
    if len(A) > rows:
        blocks = np.split(A, range(rows, len(A), rows))
        return _r_of_qr(np.vstack([_r_of_qr(block) for block in blocks]))
    return np.asarray(np.linalg.qr(A, mode="r"))


def _refined(
    x: np.ndarray,
    A: np.ndarray,
    b: np.ndarray,
    R: np.ndarray,
) -> np.ndarray:
    """Correct x by what is left of the normal equations, A^T (b - Ax)."""
    head, tail = _split_product(A, x)
    head, tail = _split_product(A.T, b - head - tail)
    return x + np.linalg.solve(R, np.linalg.solve(R.T, head + tail))


def _split_product(
    A: np.ndarray,
    x: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Return Ax as an exact leading part and a small remainder."""
    # With so few bits in each factor, no product or sum is rounded.
    bits = (53 - len(x).bit_length()) // 2

    def leading(M: np.ndarray) -> np.ndarray:
        shift = bits - np.frexp(np.abs(M).max())[1]
        return np.ldexp(np.rint(np.ldexp(M, shift)), -shift)

    A1, x1 = leading(A), leading(x)
    return A1 @ x1, A1 @ (x - x1) + (A - A1) @ x


def _shortest(
    Vt: np.ndarray,
    units: np.ndarray,
    z: np.ndarray,
    noise: float,
) -> np.ndarray:
    """Return the shortest x with Vt (units * x) = z.

    The rows of Vt are orthonormal, and known to within `noise`.
    """
    if (x := _solve_if_well_conditioned(Vt * units, z)) is not None:
        return x

    # Rounding noise in a huge column can outweigh the whole of a tiny
    # one. So write every column in terms of a basis of large columns,
    # where coefficients that are only noise can be seen and dropped.
    basis, noise = _largest_independent(Vt, units, noise)
    C = np.linalg.solve(Vt[:, basis], Vt)
    W = np.where(np.abs(C) > noise, C, 0) * units / units[basis, None]
    y = np.linalg.solve(Vt[:, basis], z) / units[basis]
    x = W.T @ np.linalg.solve(W @ W.T, y)

    # Refit the basis, so that what was dropped cannot spoil the fit.
    x[basis] += y - C @ (units * x) / units[basis]
    return x


def _largest_independent(
    Vt: np.ndarray,
    units: np.ndarray,
    noise: float,
) -> tuple[list[int], float]:
    """Pick a basis among the columns of Vt * units, largest first.

    Also return the noise in coordinates with respect to that basis.
    """
    basis: list[int] = []
    rest = Vt.copy()
    # Some column always keeps this length, as the rows are orthonormal.
    ceiling = 0.5 / np.sqrt(Vt.shape[1])
    grown = min(noise, ceiling)
    for _ in range(len(Vt)):
        lengths = np.sqrt(np.einsum("ij,ij->j", rest, rest))
        j = int(np.argmax(np.where(lengths > grown, lengths * units, 0)))
        q = rest[:, j] / lengths[j]
        rest -= np.outer(q, q @ rest)
        grown = min(max(grown, noise / lengths[j]), ceiling)
        basis.append(j)
    return basis, grown


def _power_of_two(A: np.ndarray, axis: int | None) -> np.ndarray:
    """Return the size of A as a power of 2, which divides exactly."""
    largest = np.maximum(A.max(axis=axis), -A.min(axis=axis))
    return np.ldexp(0.5, np.frexp(largest)[1])


def _checked(A: ArrayLike, b: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return A and b as arrays of floats, or say what is wrong."""
    if np.iscomplexobj(A) or np.iscomplexobj(b):
        raise ValueError("A and b must be real, not complex")
    if np.ma.is_masked(A) or np.ma.is_masked(b):
        raise ValueError("A or b has masked entries: fill or drop them")
    A, b = np.asarray(A, dtype=float), np.asarray(b, dtype=float)
    if A.ndim != 2 or A.size == 0:
        raise ValueError(f"A must be a non-empty matrix: shape {A.shape}")
    if b.shape != (len(A),):
        raise ValueError(f"b must have shape ({len(A)},), not {b.shape}")
    for name, array in ("A", A), ("b", b):
        if not np.isfinite(array).all():
            raise ValueError(f"{name} contains NaN or infinity")
    return A, b
