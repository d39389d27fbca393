"""Time and accuracy of `snippets.pca` beside scikit-learn's default PCA.

    python -m benchmarks.pca

Needs the `bench` extra. The speed ratio is scikit-learn's time over ours, so above 1 we are
faster. Errors are against LAPACK's Jacobi SVD, which neither contender uses, of data centred in
extended precision: the worst relative error of a variance, and the worst distance of a component.
"""

import time
from collections.abc import Callable

import numpy as np
from scipy.linalg.lapack import dgejsv
from sklearn.decomposition import PCA

from snippets.pca import pca

Fit = tuple[np.ndarray, np.ndarray]
SHAPES = [(200, 10), (100_000, 100), (500, 5_000)]
COMPONENTS = 10
ROUNDS = 7


def ours(X: np.ndarray) -> Fit:
    fit = pca(X, COMPONENTS)
    return fit.components, fit.variances


def peer(X: np.ndarray) -> Fit:
    fit = PCA(COMPONENTS, random_state=0).fit(X)
    return fit.components_.T, fit.explained_variance_


def reference(X: np.ndarray) -> Fit:
    Z = X.astype(np.longdouble) - X[0]
    Z = (Z - Z.mean(axis=0)).astype(float)
    tall = len(Z) >= Z.shape[1]
    sigma, U, V, work, _, status = dgejsv(Z if tall else Z.T, joba=2)
    if status:
        raise RuntimeError(f"the Jacobi SVD failed with status {status}")
    sigma = sigma[:COMPONENTS] * work[0] / work[1]
    return (V if tall else U)[:, :COMPONENTS], sigma**2 / (len(X) - 1)


def data_sets(N: int, n: int) -> dict[str, np.ndarray]:
    """Ten factors plus noise; the same far from the origin; the same in mismatched units."""
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(N, 10)) / np.arange(1, 11)
    X = factors @ rng.normal(size=(10, n)) + 0.5 * rng.normal(size=(N, n))
    units = np.ones(n)
    units[[n // 2, -1]] = 1e4, 1e8
    return {"plain": X, "mean 1e8": X + 1e8, "mixed units": X * units}


def best_times(methods: list[Callable[[np.ndarray], Fit]], X: np.ndarray) -> np.ndarray:
    """Seconds a call. The methods take turns, so that a busy spell slows both."""
    calls = max(1, 200_000 // X.size)
    times = np.empty((ROUNDS, len(methods)))
    for turn, which in np.ndindex(times.shape):
        start = time.perf_counter()
        for _ in range(calls):
            methods[which](X)
        times[turn, which] = (time.perf_counter() - start) / calls
    return times.min(axis=0)


def errors(fit: Fit, truth: Fit) -> str:
    (D, variances), (true_D, true_variances) = fit, truth
    distance = np.minimum(np.linalg.norm(D - true_D, axis=0), np.linalg.norm(D + true_D, axis=0))
    return f"{np.abs(variances / true_variances - 1).max():.0e}, {distance.max():.0e}"


def main() -> None:
    print(f"{COMPONENTS} components. Errors are: variances, components.\n")
    print("| Shape | Data | Ours (ms) | scikit-learn (ms) | Ratio | Our errors | Its errors |")
    print("|---|---|---|---|---|---|---|")
    for N, n in SHAPES:
        for name, X in data_sets(N, n).items():
            truth = reference(X)
            mine, theirs = 1e3 * best_times([ours, peer], X)
            print(
                f"| {N:,} x {n:,} | {name} | {mine:.3g} | {theirs:.3g} | {theirs / mine:.2f} "
                f"| {errors(ours(X), truth)} | {errors(peer(X), truth)} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
